// What one workbench's editor and panes share: the state, its analysis, and what is pointed at.
import { analyze, cancel } from "../analyzer";
import type { Edit, File, Place, Report, Request, Workspace } from "../analyzer/types";
import { endOfEdits, textOf, withEdits, withFile } from "../state/files";
import { Cell } from "../state/hooks";
import { type Cause, mainFile, type State, type Store } from "../state/store";

export interface Analysis {
  status: "current" | "pending" | "failed";
  /** While pending, the last report, which must not be shown as current. */
  report?: Report;
  /** The state that the report answers. */
  state: State;
  /** Counts the times that other source has replaced the source. The panes then start afresh. */
  edition: number;
  /** Why it failed. */
  message?: string;
}

/** A position in a file's text, line ends and all. */
export interface Spot {
  file: string;
  offset: number;
}

/** A patch that can still be undone as a whole, because nothing has been typed since. */
export interface Applied {
  title: string;
  edits: Edit[];
  before: File[];
  after: File[];
  /** Where its last edit ends, in the new text. */
  end?: Spot;
}

export interface Reveal {
  place: Place;
  /** The user asked to go there, so the page and the focus may move too. */
  go: boolean;
}

export interface Notice {
  text: string;
  undo?: () => void;
}

let sessions = 0;

export class Session {
  readonly analysis: Cell<Analysis>;
  /** Where the user is, once they have put the cursor somewhere. */
  readonly cursor = new Cell<Spot | undefined>(undefined);
  /** The source that the pointer's position in a pane refers to. */
  readonly hovered = new Cell<Place | undefined>(undefined);
  /** Set to ask the editor to show a place. */
  readonly revealed = new Cell<Reveal | undefined>(undefined);
  readonly applied = new Cell<Applied | undefined>(undefined);
  readonly notice = new Cell<Notice | undefined>(undefined);
  readonly lane = `workbench-${++sessions}`;

  private readonly unsubscribe: () => void;
  /** The calls that came with the source, as opposed to those that the user typed. */
  private givenCalls: string[];
  private edition = 0;

  /** `report` answers the store's present state, and saves waiting for the analyzer. */
  constructor(
    readonly store: Store,
    readonly readOnly = false,
    report?: Report,
  ) {
    const state = store.get();
    this.analysis = new Cell<Analysis>({
      status: report ? "current" : "pending",
      report,
      state,
      edition: 0,
    });
    this.givenCalls = state.calls;
    this.unsubscribe = store.subscribe((...change) => this.follow(...change));
    if (!report) void this.analyse();
  }

  close(): void {
    this.unsubscribe();
    cancel(this.lane);
  }

  currentReport(): Report | undefined {
    const { status, report } = this.analysis.get();
    return status === "current" ? report : undefined;
  }

  async analyse(): Promise<void> {
    const state = this.store.get();
    this.analysis.set({ ...this.analysis.get(), status: "pending", message: undefined });
    const { workspace, calls, finding } = state;
    const request: Request = { workspace, calls: calls.filter((call) => call.trim()), finding };
    const answer = await analyze(request, this.lane);
    if (answer.status === "done") {
      this.analysis.set({ status: "current", report: answer.report, state, edition: this.edition });
    } else if (answer.status === "failed") {
      this.analysis.set({
        status: "failed",
        message: answer.message,
        state,
        edition: this.edition,
      });
    }
  }

  /** Sets a file's text. A wholly new text takes along the example calls that it cannot answer. */
  setText(name: string, text: string, wholly = false): void {
    const { workspace, calls } = this.store.get();
    const files = withFile(workspace.files, { name, text });
    if (wholly && name === mainFile(workspace)) this.edition++;
    this.store.update({
      workspace: { ...workspace, files },
      calls: wholly ? this.callsFor(files) : calls,
    });
  }

  /** The tried calls, less the given ones whose callee is in none of the files. */
  callsFor(files: File[]): string[] {
    return this.store.get().calls.filter((call) => {
      const callee = /[\p{ID_Continue}]+/u.exec(call)?.[0];
      if (!callee || !this.givenCalls.includes(call)) return true;
      const definition = new RegExp(`^[ \\t]*(c?p?def|class)\\b.*\\b${callee}\\b`, "m");
      return files.some(({ text }) => definition.test(text));
    });
  }

  /** Applies a report's edits, unless its workspace has moved on. `call` is kept to show the effect. */
  apply(title: string, edits: Edit[], basis: Workspace, call?: string): void {
    const { workspace, calls, activeFile } = this.store.get();
    if (this.readOnly || workspace !== basis) return;
    const after = withEdits(basis.files, edits);
    const file = edits.some(({ place }) => place.file === activeFile)
      ? activeFile
      : edits[0]?.place.file;
    const end = file
      ? { file, offset: endOfEdits(edits.filter(({ place }) => place.file === file)) }
      : undefined;
    this.applied.set({ title, edits, before: basis.files, after, end });
    this.store.update({
      workspace: { ...workspace, files: after },
      calls: call && calls.length === 0 ? [call] : calls,
      activeFile: file ?? activeFile,
    });
  }

  undoApplied(): void {
    const applied = this.applied.get();
    if (applied) this.store.updateWorkspace({ files: applied.before });
  }

  tryCall(call: string): void {
    const others = this.store.get().calls.filter((other) => other !== call);
    this.store.update({ calls: [call, ...others] });
  }

  selectFinding(id: string | undefined): void {
    if (id !== this.store.get().finding) this.store.update({ finding: id }, "view");
  }

  /** Shows a place in the editor, and has the panes follow. */
  reveal(place: Place, go = false): void {
    const { workspace, activeFile } = this.store.get();
    if (textOf(workspace, place.file) === undefined) return;
    if (activeFile !== place.file) this.store.update({ activeFile: place.file }, "view");
    this.cursor.set({ file: place.file, offset: place.from });
    this.revealed.set({ place, go });
  }

  private follow(state: State, previous: State, cause: Cause): void {
    if (state.workspace.files !== this.applied.get()?.after) this.applied.set(undefined);
    if (state.workspace.files !== previous.workspace.files) this.hovered.set(undefined);
    if (mainFile(state.workspace) !== mainFile(previous.workspace)) this.edition++;
    if (cause === "load") {
      this.givenCalls = state.calls;
      this.cursor.set(undefined);
      this.notice.set(undefined);
      this.analysis.set({ status: "pending", state, edition: ++this.edition });
    }
    const asked = ["workspace", "calls", "finding"] as const;
    if (cause === "load" || asked.some((key) => state[key] !== previous[key])) void this.analyse();
  }
}

export function covers(place: Place, spot: Spot | undefined): boolean {
  return spot?.file === place.file && place.from <= spot.offset && spot.offset <= place.to;
}
