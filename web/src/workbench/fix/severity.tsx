import { CircleX, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Severity } from "../../analyzer/types";
import { Chip } from "../../ui";

/** The rule whose fixes depend on the intent, and whose related places are never reached. */
export const refusedTooSoon = "rejected-before-conversion";

export const severities = {
  error: { tone: "refuses", icon: CircleX },
  warning: { tone: "converts", icon: TriangleAlert },
  note: { tone: "unknown", icon: Info },
} as const;

export function SeverityChip({
  severity,
  children,
}: {
  severity: Severity;
  children?: ComponentChildren;
}) {
  return <Chip {...severities[severity]}>{children ?? severity}</Chip>;
}
