// Reads an embed's options. They are written by hand, so a slip is named.
import type { File, Workspace } from "../analyzer/types";
import { type State, stateOf } from "../state/store";
import { allPanes, type PaneName } from "../workbench";
import type { Options } from "./protocol";

/** The state that a docs page's code blocks show. */
export function stateOfSources(sources: string[], options: Options): State {
  const names = lines(options.files ?? "example.pyx");
  if (names.length !== sources.length) {
    throw new Error(
      `\`data-files\` must name each code block, one a line: there are ${sources.length}.`,
    );
  }
  const files = names.map((name, at): File => ({ name, text: tidy(sources[at] ?? "") }));
  return stateOf({ ...settings(options), files, main: options.main, fragment: true });
}

/** A state with the options that override it. */
export function withOptions(state: State, { release, calls }: Options): State {
  return {
    ...state,
    workspace: { ...state.workspace, release: release ?? state.workspace.release },
    calls: calls === undefined ? state.calls : lines(calls),
  };
}

export function panesOf({ panes }: Options): readonly PaneName[] {
  const names = panes?.split(/[\s,]+/).filter(Boolean) ?? [];
  const unknown = names.find((name) => !allPanes.includes(name as PaneName));
  if (unknown)
    throw new Error(`There is no pane \`${unknown}\`. Choose from ${allPanes.join(", ")}.`);
  return names.length > 0 ? allPanes.filter((name) => names.includes(name)) : allPanes;
}

function settings(options: Options): Partial<Workspace> {
  try {
    return JSON.parse(options.settings ?? "{}");
  } catch {
    throw new Error("`data-settings` is not valid JSON.");
  }
}

function lines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Docs tools differ in the blank lines that they leave around a block. */
function tidy(source: string): string {
  return `${source.replace(/^\n+/, "").trimEnd()}\n`;
}
