import type { Workspace } from "../analyzer/types";

/** How the older side of a comparison differs from the workspace. The rest is common to both. */
export interface Earlier
  extends Partial<Pick<Workspace, "files" | "main" | "package" | "release" | "directives">> {
  /** Names the workspace's files that the older side lacks. */
  absent?: string[];
}

/** The older side of a comparison or, without one, a unified diff that gives both sides. */
export interface ComparisonInput {
  before?: Earlier;
  patch?: string;
}

/** Everything that a link or a draft must carry. Treat it as immutable. */
export interface State {
  workspace: Workspace;
  /** The name of the file in the editor. */
  activeFile: string;
  calls: string[];
  /** The ID of the selected finding; the first, if absent. */
  finding?: string;
  comparison?: ComparisonInput;
}

/**
 * Why the state changed. An "edit" is the user's own work and can be undone in the
 * editor; a "view" only changes what is looked at; a "load" replaces everything.
 */
export type Cause = "edit" | "view" | "load";

export type Listener = (state: State, previous: State, cause: Cause) => void;

export class Store {
  private readonly listeners = new Set<Listener>();

  constructor(private state: State) {}

  get(): State {
    return this.state;
  }

  update(change: Partial<State>, cause: Cause = "edit"): void {
    this.set({ ...this.state, ...change }, cause);
  }

  updateWorkspace(change: Partial<Workspace>): void {
    this.update({ workspace: { ...this.state.workspace, ...change } });
  }

  /** Opens other work: a link, a draft or an example. */
  load(state: State): void {
    this.set(state, "load");
  }

  /** Listeners run synchronously, on every keystroke. Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private set(state: State, cause: Cause): void {
    const previous = this.state;
    this.state = state;
    for (const listener of [...this.listeners]) listener(state, previous, cause);
  }
}

/** The state that shows a workspace's main file. */
export function stateOf(workspace: Workspace, calls: string[] = []): State {
  return { workspace, activeFile: mainFile(workspace), calls };
}

export function mainFile(workspace: Workspace): string {
  return workspace.main || (workspace.files[0]?.name ?? "");
}
