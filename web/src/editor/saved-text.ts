import { type Splice, spliced } from "../state/files";

/**
 * A file's text as it is saved, and how it lines up with the editor's, which has no
 * BOM and counts every line end as one unit. Reports and patches use the saved text.
 */
export class SavedText {
  /** The offsets of the units that the editor does not have, ascending. */
  private readonly hidden: number[];

  constructor(readonly text: string) {
    this.hidden = Array.from(text.matchAll(/^\uFEFF|\r(?=\n)/g), ({ index }) => index);
  }

  get editorText(): string {
    return this.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  }

  get editorLength(): number {
    return this.text.length - this.hidden.length;
  }

  toEditor(offset: number): number {
    const within = Math.min(offset, this.text.length);
    return within - this.countHidden((at) => at < within);
  }

  /** The start is after the BOM, and the end of a line is before its CR. */
  toSaved(position: number): number {
    return (
      position +
      this.countHidden((at, index) => at - index < position || this.text[at] === "\uFEFF")
    );
  }

  /** Applies the editor's changes. New lines end as the first does; the others are untouched. */
  changed(changes: Splice[]): SavedText {
    const lineEnd = /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
    const splices = changes.map(({ from, to, insert }) => ({
      from: this.toSaved(from),
      to: this.toSaved(to),
      insert: insert.replaceAll("\n", lineEnd),
    }));
    return new SavedText(spliced(this.text, splices));
  }

  /** How many hidden units pass a test that holds for the first ones only. */
  private countHidden(passes: (offset: number, index: number) => boolean): number {
    let [low, high] = [0, this.hidden.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (passes(this.hidden[middle] as number, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The one splice that turns a text into another, leaving their common ends alone. */
export function difference(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
