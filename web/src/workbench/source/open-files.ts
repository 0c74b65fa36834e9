// Files from the user's disk, dropped on the page or picked in a dialog.
import { useEffect } from "preact/hooks";
import type { File as SourceFile } from "../../analyzer/types";
import { isModule, nameProblem, textOf, withFile } from "../../state/files";
import { mainFile } from "../../state/store";
import type { Session } from "../session";

/** Well past what the analyzer takes: this only keeps a stray archive out of the editor. */
const largestFileMB = 16;

export function useDroppedFiles(
  session: Session,
  wanted: boolean,
  setDragging: (dragging: boolean) => void,
): void {
  useEffect(() => {
    if (!wanted) return;
    // Capturing keeps the editor from inserting a dropped file's text at the pointer.
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const inside = event.type === "dragleave" ? event.relatedTarget !== null : true;
      setDragging(inside && event.type !== "drop");
      if (event.type === "drop") void openFiles(session, [...event.dataTransfer.files]);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, [session, wanted, setDragging]);
}

export function pickFiles(session: Session): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => openFiles(session, [...(input.files ?? [])]);
  input.click();
}

async function openFiles(session: Session, picked: File[]): Promise<void> {
  const results = await Promise.all(picked.map(read));
  const problems = results.filter((result) => typeof result === "string");
  const opened = results.filter((result) => typeof result !== "string");
  session.notice.set(undefined);
  if (opened.length > 0) add(session, opened);
  if (problems.length > 0) session.notice.set({ text: problems.join(" ") });
}

/** A file's text exactly as it is saved, or why it cannot be opened. */
async function read(file: File): Promise<SourceFile | string> {
  const refused = `${file.name} was not opened.`;
  const problem = nameProblem(file.name, []);
  if (problem) return `${refused} ${problem}`;
  if (file.size > largestFileMB * 2 ** 20) return `${refused} It is over ${largestFileMB} MB.`;
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return `${refused} The browser could not read it.`;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return { name: file.name, text: decoder.decode(bytes) };
  } catch {
    return `${refused} It is not UTF-8: save it in that encoding first.`;
  }
}

/** A file that the analysis was missing takes the name it was missed by. A new module is analysed. */
function add(session: Session, opened: SourceFile[]): void {
  const { workspace, activeFile } = session.store.get();
  const missing = (session.analysis.get().report?.assumptions ?? []).flatMap(
    ({ missingFile }) => missingFile ?? [],
  );
  const stem = (name: string) => name.replace(/\.\w+$/, "");
  let { files } = workspace;
  let module: string | undefined;
  let shown = activeFile;
  const replaced: SourceFile[] = [];
  for (const file of opened) {
    const wanted = missing.find((path) => `/${stem(path)}`.endsWith(`/${stem(file.name)}`));
    const name = (wanted?.slice(0, wanted.lastIndexOf("/") + 1) ?? "") + file.name;
    const old = textOf(workspace, name);
    if (old && old !== file.text) replaced.push({ name, text: old });
    if (!wanted && isModule(name)) module ??= name;
    files = withFile(files, { name, text: file.text });
    shown = name;
  }
  const main = module ?? mainFile(workspace);
  session.store.update({
    workspace: { ...workspace, files, main },
    activeFile: module ?? shown,
    calls: session.callsFor(files.filter(({ name }) => name === main)),
  });
  if (replaced.length > 0) {
    session.notice.set({
      text: `Replaced ${replaced.map(({ name }) => name).join(", ")}.`,
      undo: () => {
        for (const { name, text } of replaced) session.setText(name, text);
      },
    });
  }
}
