// Keeps one CodeMirror view and a session's files in step, in both directions.
import { isolateHistory, undo } from "@codemirror/commands";
import { lintGutter } from "@codemirror/lint";
import {
  EditorState,
  type StateEffect,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, hoverTooltip, tooltips, type ViewUpdate } from "@codemirror/view";
import type { Place } from "../analyzer/types";
import { type Splice, textOf } from "../state/files";
import type { Cause } from "../state/store";
import { openFinding } from "../workbench/hooks";
import { covers, type Reveal, type Session, type Spot } from "../workbench/session";
import { layers, markFindings, markLinked, markPatched, verdictTooltip } from "./marks";
import { difference, SavedText } from "./saved-text";
import { scrollAlone, scrollTo } from "./scroll";
import { cythonEditor } from "./setup";

/** A file that is not in view, with its undo history and scroll position. */
interface Parked {
  state: EditorState;
  saved: SavedText;
  scroll: StateEffect<unknown>;
}

export class Editor {
  private readonly view: EditorView;
  private readonly parked = new Map<string, Parked>();
  private readonly subscriptions: (() => void)[];
  private file: string;
  private saved: SavedText;
  private following = false;
  /** The text is new and untouched, so its first report may scroll to its problem. */
  private fresh = true;

  constructor(
    parent: HTMLElement,
    private readonly session: Session,
  ) {
    const { workspace, activeFile } = session.store.get();
    this.file = activeFile;
    this.saved = new SavedText(textOf(workspace, activeFile) ?? "");
    this.view = new EditorView({ parent, state: this.newState() });
    this.subscriptions = [
      session.store.subscribe((_state, _previous, cause) => this.followStore(cause)),
      session.analysis.subscribe(() => this.mark()),
      session.hovered.subscribe(() => this.link(session.hovered.get())),
      session.revealed.subscribe(() => this.reveal(session.revealed.get())),
    ];
    this.mark();
  }

  destroy(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.view.destroy();
  }

  private newState(): EditorState {
    const doc = this.saved.editorText;
    return EditorState.create({
      doc,
      extensions: [
        cythonEditor(this.file, doc, this.session.readOnly),
        layers,
        scrollAlone,
        lintGutter({ markerFilter: (all) => all.filter(({ severity }) => severity !== "info") }),
        tooltips({ position: "fixed" }),
        hoverTooltip(
          (_view, position) => {
            const report = this.session.currentReport();
            return report ? verdictTooltip(report, this.spotAt(position), this.saved) : null;
          },
          { hideOnChange: true },
        ),
        EditorView.updateListener.of((update) => this.report(update)),
        EditorView.domEventHandlers({ paste: (event) => this.pasteWholeFile(event) }),
      ],
    });
  }

  private spotAt(position: number): Spot {
    return { file: this.file, offset: this.saved.toSaved(position) };
  }

  /** Tells the session what the user did. */
  private report({ changes, state, startState, docChanged, selectionSet }: ViewUpdate): void {
    if (this.following) return;
    let wholly = false;
    if (docChanged || selectionSet) this.fresh = false;
    if (docChanged) {
      const splices: Splice[] = [];
      changes.iterChanges((from, to, _from, _to, text) =>
        splices.push({ from, to, insert: text.toString() }),
      );
      wholly = splices[0]?.from === 0 && splices[0].to === startState.doc.length;
      this.saved = this.saved.changed(splices);
      // A lone CR that comes to stand before an LF reads as one line end where there were two.
      if (this.saved.editorLength !== state.doc.length)
        this.saved = new SavedText(state.doc.toString());
      this.session.setText(this.file, this.saved.text, wholly);
    }
    if (!docChanged && !selectionSet) return;
    const spot = this.spotAt(state.selection.main.head);
    this.session.cursor.set(wholly ? undefined : spot);
    if (!docChanged && state.selection.main.empty) this.selectFindingAt(spot, state);
  }

  /** The cursor picks the finding under it, or else a problem on its line. */
  private selectFindingAt(spot: Spot, state: EditorState): void {
    const findings = this.session.currentReport()?.findings ?? [];
    const line = state.doc.lineAt(state.selection.main.head).number;
    const here = findings.filter(({ place }) => place.file === spot.file && place.line === line);
    const finding =
      here.find(({ place }) => covers(place, spot)) ??
      here.find(({ severity }) => severity !== "note");
    if (finding && !finding.selected) this.session.selectFinding(finding.id);
  }

  /** A paste over everything is a new file, which keeps its own line ends and shows from its top. */
  private pasteWholeFile(event: ClipboardEvent): boolean {
    const { selection, doc, readOnly } = this.view.state;
    const text = event.clipboardData?.getData("text/plain");
    if (!text || readOnly || selection.main.to - selection.main.from < doc.length) return false;
    this.session.cursor.set(undefined);
    this.session.setText(this.file, text, true);
    this.fresh = true;
    this.follow({ selection: { anchor: 0 }, scrollIntoView: true });
    return true;
  }

  private followStore(cause: Cause): void {
    const { workspace, activeFile } = this.session.store.get();
    const text = textOf(workspace, activeFile) ?? "";
    if (cause === "load" || activeFile !== this.file) this.open(activeFile, text, cause);
    if (text !== this.saved.text) this.rewrite(text);
  }

  private open(file: string, text: string, cause: Cause): void {
    const { view } = this;
    this.parked.set(this.file, {
      state: view.state,
      saved: this.saved,
      scroll: view.scrollSnapshot(),
    });
    const { workspace } = this.session.store.get();
    for (const name of this.parked.keys()) {
      if (cause === "load" || textOf(workspace, name) === undefined) this.parked.delete(name);
    }
    const parked = this.parked.get(file);
    this.file = file;
    this.fresh = !parked;
    this.saved = parked?.saved ?? new SavedText(text);
    view.setState(parked?.state ?? this.newState());
    if (parked) view.dispatch({ effects: parked.scroll });
    else view.scrollDOM.scrollTo(0, 0);
    if (text === this.saved.text) this.mark();
  }

  /** Brings in a change made outside the editor, as one step that can be undone. */
  private rewrite(text: string): void {
    const { view } = this;
    const before = this.saved;
    this.saved = new SavedText(text);
    const wanted = this.saved.editorText;
    const annotations = isolateHistory.of("full");
    if (this.undoTo(wanted)) return;

    const applied = this.session.applied.get();
    const isPatch = applied && textOf({ files: applied.before }, this.file) === before.text;
    const edits = isPatch ? applied.edits.filter(({ place }) => place.file === this.file) : [];
    const patch = view.state.changes(
      edits.map(({ place, text }) => ({
        from: before.toEditor(place.from),
        to: before.toEditor(place.to),
        insert: text,
      })),
    );
    const exact = patch.apply(view.state.doc).toString() === wanted;
    this.follow({
      changes: exact ? patch : difference(view.state.doc.toString(), wanted),
      annotations,
    });
    if (!exact) return;
    const written: { from: number; to: number }[] = [];
    patch.iterChangedRanges((_from, _to, from, to) => written.push({ from, to }));
    view.dispatch(markPatched(view.state, written));
    const last = written.at(-1);
    if (!last) return;
    this.session.cursor.set(undefined);
    scrollTo(view, last.from);
  }

  /** Undoes the last step if that gives the wanted text, which leaves it there to redo. */
  private undoTo(wanted: string): boolean {
    let undone: Transaction | undefined;
    undo({ state: this.view.state, dispatch: (transaction) => (undone = transaction) });
    if (!undone || undone.newDoc.length !== wanted.length || undone.newDoc.toString() !== wanted)
      return false;
    this.follow(undone);
    return true;
  }

  /** Makes a change that follows the session, and so must not be reported back to it. */
  private follow(change: Transaction | TransactionSpec): void {
    this.following = true;
    this.view.dispatch(change);
    this.following = false;
  }

  /** Marks are drawn only from a report on this very text. Until the next, edits carry them along. */
  private mark(): void {
    const { status, report, state } = this.session.analysis.get();
    if (report && (status !== "current" || textOf(state.workspace, this.file) !== this.saved.text))
      return;
    const open = report && openFinding(report);
    this.view.dispatch(
      ...markFindings(this.view.state, this.file, this.saved, report?.findings ?? [], open),
    );
    if (!report) return;
    if (this.fresh && open?.place.file === this.file)
      scrollTo(this.view, this.saved.toEditor(open.place.from));
    this.fresh = false;
  }

  private link(place: Place | undefined): void {
    const here = place?.file === this.file ? place : undefined;
    this.view.dispatch(markLinked(this.view.state, this.saved, here));
  }

  private reveal(request: Reveal | undefined): void {
    if (request?.place.file !== this.file) return;
    const { view } = this;
    const anchor = this.saved.toEditor(request.place.from);
    this.fresh = false;
    this.follow({ ...markLinked(view.state, this.saved, request.place), selection: { anchor } });
    scrollTo(view, anchor);
    if (!request.go) return;
    const { top } = view.dom.getBoundingClientRect();
    if (top < 0) scrollBy({ top: top - 48 });
    // On a touch screen, focus would cover the line with a keyboard.
    if (matchMedia("(pointer: fine)").matches) view.focus();
  }
}
