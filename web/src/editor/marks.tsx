// What the analysis draws on the source.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  type EditorState,
  type Range,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Tooltip } from "@codemirror/view";
import { type ComponentChildren, render } from "preact";
import type { Finding, Place, Report } from "../analyzer/types";
import { Chip, Sentence, Toned } from "../ui";
import { parametersOf } from "../workbench/boundary/callables";
import { VerdictView } from "../workbench/boundary/verdict";
import { severities } from "../workbench/fix/severity";
import { covers, type Spot } from "../workbench/session";
import type { SavedText } from "./saved-text";

/** Decorations that are replaced as a whole. An edit carries them along, or wipes them. */
function layer(onEdit: "follow" | "clear") {
  const set = StateEffect.define<Range<Decoration>[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, { effects, changes, docChanged }) {
      const effect = effects.findLast((candidate) => candidate.is(set));
      if (effect) return Decoration.set(effect.value, true);
      return docChanged && onEdit === "clear" ? Decoration.none : decorations.map(changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { set, field };
}

const story = layer("follow");
const linked = layer("clear");
const patched = layer("clear");
export const layers = [story.field, linked.field, patched.field];

/** Past this many, marks cost more than they tell. Errors come first, so they are kept. */
const mostMarks = 500;

function rangeOf(place: Place, saved: SavedText) {
  return { from: saved.toEditor(place.from), to: saved.toEditor(Math.max(place.from, place.to)) };
}

/** Underlines a file's findings, and picks out the places of the one that is open. */
export function markFindings(
  state: EditorState,
  file: string,
  saved: SavedText,
  findings: Finding[],
  open?: Finding,
): TransactionSpec[] {
  const diagnostics = findings
    .filter(({ place }) => place.file === file)
    .slice(0, mostMarks)
    .map(
      (finding): Diagnostic => ({
        ...rangeOf(finding.place, saved),
        severity: finding.severity === "note" ? "info" : finding.severity,
        message: finding.title,
        renderMessage: () =>
          element(
            <Toned {...severities[finding.severity]}>
              <Sentence text={finding.message} />
            </Toned>,
          ),
      }),
    );
  const decorations: Range<Decoration>[] = [];
  if (open?.place.file === file) {
    const attributes = { class: "cm-problem", "data-tone": severities[open.severity].tone };
    const line = state.doc.lineAt(saved.toEditor(open.place.from));
    decorations.push(Decoration.line({ attributes }).range(line.from));
  }
  for (const { place, text } of open?.related ?? []) {
    const { from, to } = rangeOf(place, saved);
    if (place.file !== file || from === to) continue;
    const mark = Decoration.mark({
      class: "cm-related",
      attributes: { title: text.replaceAll("`", "") },
    });
    decorations.push(mark.range(from, Math.max(from + 1, Math.min(to, state.doc.lineAt(from).to))));
  }
  return [setDiagnostics(state, diagnostics), { effects: story.set.of(decorations) }];
}

/** Lights up the line that a place starts on, or none. */
export function markLinked(state: EditorState, saved: SavedText, place?: Place): TransactionSpec {
  const line = place && state.doc.lineAt(saved.toEditor(place.from));
  return {
    effects: linked.set.of(line ? [Decoration.line({ class: "cm-linked" }).range(line.from)] : []),
  };
}

/** Tints the lines that a patch has just written, given as ranges of the new text. */
export function markPatched(
  state: EditorState,
  ranges: { from: number; to: number }[],
): TransactionSpec {
  const decorations = ranges.flatMap(({ from, to }) => {
    const written = state.sliceDoc(from, to);
    const first = state.doc.lineAt(from + Math.max(0, written.search(/\S/))).number;
    const last = state.doc.lineAt(from + written.trimEnd().length).number;
    return Array.from({ length: last - first + 1 }, (_, at) =>
      Decoration.line({ class: "cm-patched" }).range(state.doc.line(first + at).from),
    );
  });
  return { effects: patched.set.of(decorations) };
}

export function verdictTooltip(report: Report, spot: Spot, saved: SavedText): Tooltip | null {
  const parameter = report.callables
    ?.flatMap(parametersOf)
    .find(({ place }) => covers(place, spot));
  if (!parameter) return null;
  const { from, to } = rangeOf(parameter.place, saved);
  const content = (
    <div class="cm-verdict">
      <div class="parameter-head">
        <code>
          <b>{parameter.name}</b>
        </code>
        <Chip tone={parameter.verdict.tone}>{parameter.verdict.label}</Chip>
      </div>
      <VerdictView parameter={parameter} report={report} />
    </div>
  );
  return { pos: from, end: to, create: () => ({ dom: element(content) }) };
}

function element(content: ComponentChildren): HTMLElement {
  const root = document.createElement("div");
  render(content, root);
  return root;
}
