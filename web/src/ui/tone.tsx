import {
  CircleCheck,
  CircleQuestionMark,
  CircleX,
  type LucideIcon,
  RefreshCw,
  ShieldCheck,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Cell, Spread, Tone } from "../analyzer/types";

const icons: Record<Tone, LucideIcon> = {
  passes: CircleCheck,
  checks: ShieldCheck,
  converts: RefreshCw,
  refuses: CircleX,
  unknown: CircleQuestionMark,
};

interface TonedProps {
  tone: Tone;
  /** Replaces the tone's own icon. */
  icon?: LucideIcon;
  children: ComponentChildren;
}

export function ToneIcon({ tone, size = 14 }: { tone: Tone; size?: number }) {
  const Icon = icons[tone];
  return <Icon size={size} />;
}

/** A word or two, with its tone's colour and icon. */
export function Chip({ tone, icon: Icon = icons[tone], children }: TonedProps) {
  return (
    <span class="chip" data-tone={tone}>
      <Icon size={13} />
      {children}
    </span>
  );
}

/** Text that may wrap, after its tone's icon. */
export function Toned({ tone, icon: Icon = icons[tone], children }: TonedProps) {
  return (
    <span class="toned" data-tone={tone}>
      <Icon size={14} />
      <span>{children}</span>
    </span>
  );
}

export function Banner({ actions, ...message }: TonedProps & { actions?: ComponentChildren }) {
  return (
    <div
      class="banner"
      data-tone={message.tone}
      role={message.tone === "refuses" ? "alert" : "status"}
    >
      <Toned {...message} />
      {actions}
    </div>
  );
}

interface SpreadProps {
  spread: Spread;
  /** The release in force. */
  current?: string;
  onPick?: (release: string) => void;
}

/** One question's answer on every release. Neighbours that agree share their label. */
export function SpreadStrip({ spread, current, onPick }: SpreadProps) {
  const runs = runsOf(spread);
  return (
    <div class="spread">
      <span>
        By Cython release
        <span class={runs.length > 1 ? "visually-hidden" : ""}>: {spread.summary}</span>
      </span>
      <div class="spread-runs">
        {runs.map(({ tone, label, cells }) => (
          <div class="spread-run" data-tone={tone}>
            <div>
              {cells.map(({ release, detail }) => (
                <button
                  type="button"
                  class="spread-cell"
                  title={detail}
                  aria-label={`${release}: ${label}`}
                  aria-current={release === current}
                  disabled={!onPick}
                  onClick={() => onPick?.(release)}
                >
                  {release}
                </button>
              ))}
            </div>
            <span>
              <ToneIcon tone={tone} size={11} /> {label}
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

/** A spread's cells, with neighbours that give the same answer together. */
export function runsOf({ cells }: Spread) {
  const runs: { tone: Tone; label: string; cells: Cell[] }[] = [];
  for (const cell of cells) {
    const last = runs.at(-1);
    if (last?.tone === cell.tone && last.label === cell.label) last.cells.push(cell);
    else runs.push({ tone: cell.tone, label: cell.label, cells: [cell] });
  }
  return runs;
}
