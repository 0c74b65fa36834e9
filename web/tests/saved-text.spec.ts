// The editor's text and the saved text must agree after any edit, whatever the line ends.
import { difference, SavedText } from "../src/editor/saved-text";
import { spliced } from "../src/state/files";
import { expect, test } from "./harness";

test("random edits keep the two texts in step and leave other line ends alone", () => {
  let seed = 7;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const some = (pieces: string[]) =>
    Array.from({ length: below(12) }, () => pieces[below(pieces.length)]).join("");

  for (let round = 0; round < 500; round++) {
    const saved = new SavedText((below(2) ? "\uFEFF" : "") + some(["a", "é", "😀", "\n", "\r\n"]));
    const shown = saved.editorText;
    const from = below(shown.length + 1);
    const edit = { from, to: from + below(shown.length - from + 1), insert: some(["b", "\n"]) };
    const edited = saved.changed([edit]);
    const wanted = spliced(shown, [edit]);

    expect(edited.editorText).toBe(wanted);
    expect(saved.toEditor(saved.toSaved(from))).toBe(from);
    expect(edited.text.startsWith(saved.text.slice(0, saved.toSaved(from)))).toBe(true);
    expect(edited.text.endsWith(saved.text.slice(saved.toSaved(edit.to)))).toBe(true);
    expect(spliced(shown, [difference(shown, wanted)])).toBe(wanted);
  }
});
