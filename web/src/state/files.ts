// Changes to a workspace's files. Each takes a state and gives the part of it that changes.
import type { Edit, File, Workspace } from "../analyzer/types";
import { mainFile, type State } from "./store";

export function textOf({ files }: Pick<Workspace, "files">, name: string): string | undefined {
  return files.find((file) => file.name === name)?.text;
}

/** Whether a file can be the one analysed, rather than one that it draws on. */
export function isModule(name: string): boolean {
  return /\.(pyx|py)$/.test(name);
}

/** Why a file cannot take a name, if it cannot. */
export function nameProblem(name: string, taken: string[]): string | undefined {
  if (!/[^/]\.(pyx|pxd|pxi|py|pyi)$/.test(name)) {
    return "A name ends in .pyx, .pxd, .pxi, .py or .pyi.";
  }
  return taken.includes(name) ? "A file with this name is already open." : undefined;
}

/** Adds a file, or replaces the text of the one with its name. */
export function withFile(files: File[], file: File): File[] {
  return files.some(({ name }) => name === file.name)
    ? files.map((old) => (old.name === file.name ? file : old))
    : [...files, file];
}

export function withEdits(files: File[], edits: Edit[]): File[] {
  const inOrder = edits.toSorted((a, b) => a.place.from - b.place.from);
  return files.map((file) => {
    const splices = inOrder
      .filter(({ place }) => place.file === file.name)
      .map(({ place, text }) => ({ from: place.from, to: place.to, insert: text }));
    return splices.length > 0 ? { name: file.name, text: spliced(file.text, splices) } : file;
  });
}

/** Where the last of one file's edits ends, once all are applied. */
export function endOfEdits(edits: Edit[]): number {
  const last = edits.reduce((end, { place }) => Math.max(end, place.to), 0);
  return edits.reduce((end, { place, text }) => end + text.length - (place.to - place.from), last);
}

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** Applies splices that are in order and refer to the text as it was before any of them. */
export function spliced(text: string, splices: Splice[]): string {
  let result = "";
  let at = 0;
  for (const { from, to, insert } of splices) {
    result += text.slice(at, from) + insert;
    at = to;
  }
  return result + text.slice(at);
}

export function renamed(
  { workspace, activeFile }: State,
  from: string,
  to: string,
): Partial<State> {
  const rename = (name: string) => (name === from ? to : name);
  const files = workspace.files.map(({ name, text }) => ({ name: rename(name), text }));
  return {
    workspace: { ...workspace, files, main: rename(mainFile(workspace)) },
    activeFile: rename(activeFile),
  };
}

export function closed({ workspace, activeFile }: State, name: string): Partial<State> {
  const files = workspace.files.filter((file) => file.name !== name);
  const heir = files.find((file) => isModule(file.name)) ?? files[0];
  const main = mainFile(workspace) === name && heir ? heir.name : mainFile(workspace);
  return {
    workspace: { ...workspace, files, main },
    activeFile: activeFile === name ? main : activeFile,
  };
}
