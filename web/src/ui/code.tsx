import type { ComponentChildren } from "preact";
import type { DiffLine } from "../analyzer/types";
import { readToken, type Scan, startScan } from "./tokens";

/** Past this column a line is left plain: nobody reads it, and each token costs a node. */
const colouredColumns = 1000;

function colour(line: string, scan: Scan): ComponentChildren[] {
  const nodes: ComponentChildren[] = [];
  let plainFrom = 0;
  for (let at = 0; at < line.length; ) {
    const [end, kind] = readToken(line, at, scan);
    if (kind && at < colouredColumns) {
      if (plainFrom < at) nodes.push(line.slice(plainFrom, at));
      nodes.push(<span class={`code-${kind}`}>{line.slice(at, end)}</span>);
      plainFrom = end;
    }
    at = end;
  }
  if (plainFrom < line.length) nodes.push(line.slice(plainFrom));
  return nodes;
}

/** A sentence of a report, in which backticks mark code. */
export function Sentence({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return (
    <span class="sentence">{parts.map((part, i) => (i % 2 ? <code>{part}</code> : part))}</span>
  );
}

/** A highlighted expression, within a line of text. */
export function Code({ text }: { text: string }) {
  return <code>{colour(text, startScan())}</code>;
}

/** One highlighted line that wraps below its own indentation. `quote` opens it inside a string. */
export function CodeLine({ text, quote = "" }: { text: string; quote?: string }) {
  return (
    <code class="code-line" style={{ "--hang": hangOf(text) }}>
      {colour(text, { ...startScan(), quote })}
    </code>
  );
}

/** The column at which a wrapped line goes on: a step past its indentation, if tab stops allow. */
export function hangOf(line: string): number {
  return line.includes("\t") ? 0 : Math.min(Math.max(line.search(/[^ ]/), 0), 16) + 4;
}

/** Splits code into lines, each with the delimiter of the string that it starts in. */
export function codeLines(code: string): { text: string; quote: string }[] {
  const scan = startScan();
  return code.split(/\r\n?|\n/).map((text) => {
    const { quote } = scan;
    if (quote || /"""|'''/.test(text)) {
      for (let at = 0; at < text.length; ) [at] = readToken(text, at, scan);
    }
    return { text, quote };
  });
}

export function CodeBlock({ text }: { text: string }) {
  return (
    <div class="code-block">
      {codeLines(text.trimEnd()).map((line) => (
        <CodeLine {...line} />
      ))}
    </div>
  );
}

export function DiffView({ lines }: { lines: DiffLine[] }) {
  // A blank line of context beside a gap or an end shows nothing, and room is short.
  const isEdge = (at: number) => (lines[at]?.op ?? "@") === "@";
  const telling = lines.filter(
    ({ op, text }, at) => op !== " " || text.trim() || !(isEdge(at - 1) || isEdge(at + 1)),
  );
  return (
    <div class="diff">
      {telling.map(({ op, text, line }) => {
        if (op === "@") return <div class="diff-gap">{text || "⋯"}</div>;
        const Line = op === "+" ? "ins" : op === "-" ? "del" : "div";
        return (
          <Line class="diff-line" data-tone={op === "-" ? "refuses" : "passes"}>
            <span>{line || ""}</span>
            <span class="diff-sign">{op}</span>
            <CodeLine text={text} />
          </Line>
        );
      })}
    </div>
  );
}
