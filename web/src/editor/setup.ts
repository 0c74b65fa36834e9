// CodeMirror as a Cython editor: what does not depend on the analysis.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentService,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { Tag, tagHighlighter } from "@lezer/highlight";
import { hangOf } from "../ui";
import { readToken, startScan, tokenKinds } from "../ui/tokens";
import { theme } from "./theme";

// CodeMirror gives bare names such as "type" meanings of its own, hence the suffix.
const tags = tokenKinds.map((kind) => ({
  name: `${kind}Token`,
  tag: Tag.define(),
  class: `code-${kind}`,
}));

const cython = StreamLanguage.define({
  name: "cython",
  startState: startScan,
  token(stream, scan) {
    const [end, kind] = readToken(stream.string, stream.pos, scan);
    stream.pos = end;
    return kind ? `${kind}Token` : null;
  },
  tokenTable: Object.fromEntries(tags.map(({ name, tag }) => [name, tag])),
  languageData: { commentTokens: { line: "#" } },
});

/** A new line is indented as the last, and a step further after a colon or an open bracket. */
const indentation = indentService.of((context, position) => {
  const above = context.lineAt(
    Math.max(0, context.simulatedBreak === null ? position - 1 : position),
    -1,
  );
  const opens = /[:([{]\s*(#.*)?$/.test(above.text) && !above.text.trimStart().startsWith("#");
  return context.lineIndent(above.from, -1) + (opens ? context.unit : 0);
});

/** Long lines wrap, so that no mark is out of sight, and hang below their indentation. */
const hangingLines = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const decorations = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = doc.lineAt(at);
    const attributes = { style: `--hang: ${hangOf(line.text)}` };
    decorations.push(Decoration.line({ attributes }).range(line.from));
    at = line.to + 1;
  }
  return Decoration.set(decorations);
});

export function cythonEditor(name: string, text: string, readOnly: boolean): Extension {
  const help = readOnly ? "" : ". Press Escape, then Tab, to leave the editor.";
  return [
    cython,
    syntaxHighlighting(tagHighlighter(tags)),
    indentation,
    indentUnit.of(/^\t/m.test(text) ? "\t" : "    "),
    EditorView.lineWrapping,
    hangingLines,
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    bracketMatching(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    readOnly ? EditorState.readOnly.of(true) : keymap.of([indentWithTab]),
    placeholder("Paste Cython here: a whole file, or just a method."),
    EditorView.contentAttributes.of({ "aria-label": `Source of ${name}${help}`, tabindex: "0" }),
    theme,
  ];
}
