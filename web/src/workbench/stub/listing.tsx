// The stub's text, in blocks. Only those near the view are highlighted, so a
// repaint costs little however long the stub is.
import { CircleX, EqualNot } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Report, Stub, StubLink, StubMark } from "../../analyzer/types";
import { useStore } from "../../state/hooks";
import { CodeLine, codeLines, Sentence } from "../../ui";
import { useAtCursor, useHoverLink, useKeepInView, useSession } from "../hooks";
import { covers, type Spot } from "../session";

const blockLength = 40;

interface Line {
  number: number;
  text: string;
  quote: string;
  link?: StubLink;
  marks?: StubMark[];
}

export function StubListing({ stub, report }: { stub: Stub; report: Report }) {
  const blocks = useMemo(() => toBlocks(stub), [stub]);
  const lit = useAtCursor(report, (spot) => linkAt(stub, report, spot));
  return (
    <div class="stub-listing">
      {blocks.map((lines, at) => (
        <Block key={at} lines={lines} lit={lit} first={at === 0} />
      ))}
    </div>
  );
}

function toBlocks({ text, links = [], marks = [] }: Stub): Line[][] {
  const lines: Line[] = codeLines(text.trimEnd()).map((line, at) => ({ ...line, number: at + 1 }));
  // The longest first, so that a method's link replaces its class's.
  for (const link of links.toSorted((a, b) => b.last - b.first - (a.last - a.first))) {
    for (const line of lines.slice(link.first - 1, link.last)) line.link = link;
  }
  for (const mark of marks) {
    const line = lines[mark.line - 1];
    if (line) line.marks = [...(line.marks ?? []), mark];
  }
  const blocks = [];
  for (let at = 0; at < lines.length; at += blockLength)
    blocks.push(lines.slice(at, at + blockLength));
  return blocks;
}

/** The narrowest link whose source holds the spot, or else names the callable that holds it. */
function linkAt({ links = [] }: Stub, { callables = [] }: Report, spot: Spot | undefined) {
  const name = callables.findLast(({ extent }) => covers(extent, spot))?.place;
  const narrowest = (at: Spot | undefined) =>
    links
      .filter(({ source }) => covers(source, at))
      .sort((a, b) => a.source.to - a.source.from - (b.source.to - b.source.from))[0];
  return narrowest(spot) ?? narrowest(name && { file: name.file, offset: name.from });
}

function Block({ lines, lit, first }: { lines: Line[]; lit?: StubLink; first: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(first);
  const start = lines[0]?.number ?? 0;
  useEffect(() => {
    if (!element.current || first) return;
    const observer = new IntersectionObserver(
      (entries) => setNear(Boolean(entries.at(-1)?.isIntersecting)),
      { root: element.current.closest(".pane-scroll"), rootMargin: "200px" },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [first]);
  const holdsLit = lit && lit.first >= start && lit.first < start + lines.length;
  if (!near && !holdsLit) {
    return (
      <div ref={element} class="stub-far" style={{ "--lines": lines.length }}>
        {lines.map(({ text }) => `${text}\n`).join("")}
      </div>
    );
  }
  return (
    <div ref={element}>
      {lines.map((line) => (
        <StubLine line={line} lit={Boolean(lit) && line.link === lit} />
      ))}
    </div>
  );
}

/** A run time that takes more than its stub is a difference, not a success. */
function toneOf(mark: StubMark) {
  return mark.tone === "refuses" ? "refuses" : "checks";
}

function StubLine({ line, lit }: { line: Line; lit: boolean }) {
  const session = useSession();
  const { text, quote, link, marks } = line;
  const element = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(false);
  // In the lit definition a line tells its first mark. Its flag tells them all.
  const told = chosen ? marks : lit ? marks?.slice(0, 1) : undefined;
  const hovered = useStore(session.hovered, (place) => Boolean(link) && place === link?.source);
  useKeepInView(element, lit && (marks || line.number === link?.first) && text);
  const code = useMemo(() => <CodeLine text={text} quote={quote} />, [text, quote]);
  const tone = marks?.[0] && toneOf(marks[0]);
  return (
    <div ref={element} class="stub-line" data-lit={lit || hovered} {...useHoverLink(link?.source)}>
      {tone && (
        <button
          type="button"
          class="stub-flag"
          data-tone={tone}
          aria-label={`Line ${line.number} of the stub differs from the run time`}
          aria-expanded={chosen}
          onClick={() => setChosen(!chosen)}
        >
          {tone === "refuses" ? <CircleX size={14} /> : <EqualNot size={14} />}
        </button>
      )}
      {/* biome-ignore lint/a11y: by keyboard the link is followed from the source's side. */}
      <div onClick={() => link && getSelection()?.isCollapsed && session.reveal(link.source)}>
        {code}
      </div>
      {told?.map((mark) => (
        <p class="stub-mark" data-tone={toneOf(mark)}>
          <Sentence text={mark.text} />
        </p>
      ))}
    </div>
  );
}
