// Pieces that the panes have in common.
import { Maximize2, Minimize2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Note, Place, Report, Spread } from "../analyzer/types";
import { useStore } from "../state/hooks";
import { mainFile } from "../state/store";
import { Banner, Button, Sentence, SpreadStrip, Toned } from "../ui";
import { type Asked, SessionContext, useHoverLink, useSession } from "./hooks";

interface PaneProps {
  name: string;
  title: string;
  /** What the pane shows, for a newcomer. */
  about: string;
  actions?: ComponentChildren;
  /** The body, if there is a report to fill it from. */
  children?: ComponentChildren;
}

export function Pane({ name, title, about, actions, children }: PaneProps) {
  const [enlarged, setEnlarged] = useState(false);

  return (
    <section class={`pane result-pane ${name}-pane`} aria-label={title} data-enlarged={enlarged}>
      <div class="pane-head">
        <h2>{title}</h2>
        <span class="pane-about">{about}</span>
        {actions}
        <span class="pane-enlarge">
          <Button
            look="quiet"
            icon={enlarged ? Minimize2 : Maximize2}
            label={enlarged ? "Show all panes" : `Enlarge the ${title.toLowerCase()} pane`}
            onClick={() => setEnlarged(!enlarged)}
          />
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="pane-scroll" tabIndex={0}>
        {children ? <div class="pane-content">{children}</div> : <NoResult />}
      </div>
    </section>
  );
}

function NoResult() {
  const pending = useStore(useSession().analysis, ({ status }) => status === "pending");
  return <p class="empty">{pending ? "Analysing…" : "No result."}</p>;
}

/** "line 12", which shows that line in the editor. Outside a workbench it is only text. */
export function LineLink({ place }: { place: Place }) {
  const session = useContext(SessionContext);
  const hover = useHoverLink(place);
  if (!place.line) return null;
  const inMain = !session || place.file === mainFile(session.store.get().workspace);
  const text = inMain ? `line ${place.line}` : `${place.file}:${place.line}`;
  if (!session) return <span class="line-link">{text}</span>;
  return (
    <button type="button" class="line-link" onClick={() => session.reveal(place, true)} {...hover}>
      {text}
    </button>
  );
}

export function NoteText({ note }: { note: Note }) {
  return (
    <>
      <Sentence text={note.text} /> <LineLink place={note.place} />
    </>
  );
}

/** A five-release strip whose cells switch the release. */
export function Releases({ spread }: { spread: Spread | undefined }) {
  const session = useContext(SessionContext);
  if (!spread) return null;
  return (
    <SpreadStrip
      spread={spread}
      current={session?.analysis.get().report?.release}
      onPick={session && ((release) => session.store.updateWorkspace({ release }))}
    />
  );
}

/** The assumptions that an answer rests on. */
export function RestsOn({ keys, report }: { keys: string[] | undefined; report?: Report }) {
  const assumptions = report?.assumptions?.filter(({ key }) => keys?.includes(key)) ?? [];
  return (
    <>
      {assumptions.map(({ text, choices, chosen }) => (
        <p class="aside">
          <Toned tone="unknown">
            <Sentence text={text} />{" "}
            <b>
              Assumed
              {choices && `: ${choices.find(({ id }) => id === chosen)?.label.replaceAll("`", "")}`}
              .
            </b>
          </Toned>
        </p>
      ))}
    </>
  );
}

/** Stands in for the answer to a further question while there is none. */
export function Waiting({ asked }: { asked: Asked }) {
  if (asked.problem) {
    return (
      <Banner tone="refuses">
        <Sentence text={asked.problem} />
      </Banner>
    );
  }
  return asked.report ? null : <p class="empty">Analysing…</p>;
}

/**
 * The start of a long list, and a button for more. Whatever `keep` picks is shown
 * wherever it stands, so that a repaint costs the same however long the file is.
 */
export function useFirstOf<T>(items: T[], page: number, keep: (item: T) => boolean = () => false) {
  const [limit, setLimit] = useState(page);
  const shown = items.filter((item, at) => at < limit || keep(item));
  const left = items.length - shown.length;
  const more = left > 0 && (
    <button type="button" class="link more" onClick={() => setLimit(limit * 4)}>
      {limit * 4 >= items.length ? `Show ${left} more` : `Show more (${left} left)`}
    </button>
  );
  return [shown, more] as const;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
