import { EditorView } from "@codemirror/view";

const underline = (style: string, colour: string) => ({
  backgroundImage: "none",
  padding: 0,
  textDecoration: `underline ${style} var(--${colour}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

/** The design tokens, applied to CodeMirror. They switch between light and dark by themselves. */
export const theme = EditorView.theme({
  "&": { flex: 1, minHeight: 0, fontSize: "var(--size-code)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-code)",
    lineHeight: "var(--editor-line)",
    overflow: "auto",
  },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)", fontVariantLigatures: "none" },
  ".cm-content ::selection": {
    backgroundColor: "color-mix(in srgb, var(--accent) 28%, transparent)",
  },
  ".cm-line": {
    paddingLeft: "calc(var(--hang, 0) * 1ch + 6px)",
    textIndent: "calc(var(--hang, 0) * -1ch)",
  },
  ".cm-line > *": { textIndent: 0 },
  ".cm-placeholder": { color: "var(--text-faint)" },
  ".cm-specialChar": { color: "var(--refuses)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--accent-wash)" },
  "&.cm-focused .cm-nonmatchingBracket": { backgroundColor: "transparent" },

  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--text-faint)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 8px 0 0" },
  ".cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--accent)", fontWeight: 700 },
  ".cm-gutter-lint": { order: -1, width: "18px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "5px 0 0 7px" },
  ".cm-lint-marker": { width: "10px", height: "10px" },

  ".cm-lintRange-error": underline("wavy", "refuses"),
  ".cm-lintRange-warning": underline("wavy", "converts"),
  ".cm-lintRange-info": underline("dotted", "text-faint"),
  ".cm-problem": { backgroundColor: "var(--tone-wash)" },
  ".cm-related": { backgroundColor: "var(--unknown-wash)", ...underline("dashed", "text-faint") },
  ".cm-linked": { backgroundColor: "var(--accent-wash)" },
  ".cm-patched": { backgroundColor: "var(--passes-wash)", boxShadow: "inset 2px 0 var(--passes)" },

  ".cm-tooltip": {
    maxWidth: "min(26rem, 100vw - 16px)",
    overflow: "auto",
    border: "1px solid var(--line)",
    borderRadius: "var(--radius-large)",
    backgroundColor: "var(--raised)",
    boxShadow: "var(--shadow-float)",
    font: "var(--size-small) / 1.5 var(--font-text)",
  },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--line)" },
  ".cm-verdict": { padding: "6px" },
  ".cm-diagnostic": { padding: "8px 12px", border: "none", whiteSpace: "normal" },

  ".cm-panels": {
    borderColor: "var(--line)",
    backgroundColor: "var(--sunken)",
    color: "var(--text)",
  },
  ".cm-panel": { fontSize: "var(--size-small)" },
  ".cm-panel.cm-panel-lint ul [aria-selected]": {
    backgroundColor: "var(--accent-wash)",
    color: "inherit",
  },
  ".cm-button, .cm-textfield": {
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius)",
    background: "var(--surface)",
    fontSize: "inherit",
  },
  ".cm-searchMatch": {
    backgroundColor: "var(--converts-wash)",
    outline: "1px solid var(--converts)",
  },
});
