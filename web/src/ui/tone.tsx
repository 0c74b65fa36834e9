import {
  CircleCheck,
  CircleQuestionMark,
  CircleX,
  type LucideIcon,
  RefreshCw,
  ShieldCheck,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Spread, Tone } from "../analyzer/types";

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

/** One question's answer on every release. */
export function SpreadStrip({ spread, current, onPick }: SpreadProps) {
  return (
    <div class="spread">
      <span>By Cython release: {spread.summary}</span>
      <div class="spread-cells">
        {spread.cells.map(({ release, tone, label, detail }) => (
          <button
            type="button"
            class="spread-cell"
            data-tone={tone}
            title={detail}
            aria-current={release === current}
            disabled={!onPick}
            onClick={() => onPick?.(release)}
          >
            <b>
              <ToneIcon tone={tone} size={11} />
              {release}
            </b>{" "}
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
