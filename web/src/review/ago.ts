const units = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** A past moment in words, such as "5 minutes ago". */
export function ago(moment: number): string {
  const passed = Date.now() - moment;
  const unit = units.find(([, length]) => passed >= length);
  if (!unit) return "just now";
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(passed / unit[1]), unit[0]);
}
