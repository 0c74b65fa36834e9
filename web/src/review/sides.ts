// The two sides of a comparison, as the store holds them. The editor always has the newer one.
import type { Request, Workspace } from "../analyzer/types";
import {
  type ComparisonInput,
  type Earlier,
  mainFile,
  type State,
  type Store,
} from "../state/store";

export type Mode = "versions" | "builds" | "diff";

export function modeOf({ before }: ComparisonInput): Mode {
  if (!before) return "diff";
  return before.files ? "versions" : "builds";
}

/** The older side in full. */
export function olderSide(
  newer: Workspace,
  { files = [], absent = [], ...own }: Earlier,
): Workspace {
  const settled = new Set([...absent, ...files.map(({ name }) => name)]);
  const common = newer.files.filter(({ name }) => !settled.has(name));
  return { ...newer, main: mainFile(newer), ...own, files: [...files, ...common] };
}

/** What a request must hold to be about this state. */
export function subjectOf({ workspace, calls, finding, comparison }: State): Request {
  if (!comparison) return { workspace, calls, finding };
  const { before, patch } = comparison;
  return before ? { workspace, before: olderSide(workspace, before) } : { workspace, patch };
}

/** What was entered in each mode, so that a look at another, or at the panes, loses nothing. */
const entered = new Map<Mode, ComparisonInput>();
let lastMode: Mode = "versions";
let watching = false;

function setAside(store: Store): void {
  const { comparison } = store.get();
  if (!comparison) return;
  lastMode = modeOf(comparison);
  entered.set(lastMode, comparison);
  if (watching) return;
  watching = true;
  store.subscribe((_state, _previous, cause) => {
    if (cause !== "load") return;
    entered.clear();
    lastMode = "versions";
  });
}

/** `otherRelease` is where a comparison of two builds starts. */
export function openComparison(store: Store, mode = lastMode, otherRelease?: string): void {
  setAside(store);
  const { workspace } = store.get();
  const fresh: Record<Mode, ComparisonInput> = {
    versions: { before: { files: workspace.files, main: mainFile(workspace) } },
    builds: {
      before: {
        release: otherRelease ?? workspace.release,
        directives: workspace.directives ?? {},
      },
    },
    diff: {},
  };
  store.update({ comparison: entered.get(mode) ?? fresh[mode] }, "view");
}

export function closeComparison(store: Store): void {
  setAside(store);
  store.update({ comparison: undefined }, "view");
}

/** Moves a diff from the editor, where it is no source, into the comparison. */
export function takePastedDiff(store: Store): void {
  setAside(store);
  const { workspace, activeFile } = store.get();
  const patch = workspace.files.find(({ name }) => name === activeFile)?.text;
  const files = workspace.files.map((file) =>
    file.name === activeFile ? { ...file, text: "" } : file,
  );
  store.update({ workspace: { ...workspace, files }, comparison: { patch } });
}
