import type { ReactNode } from "react";

const MINUTE = 60_000;
const UNITS = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

const relative = new Intl.RelativeTimeFormat("en");

/** There are few, and Intl is slow. */
const wordings = new Map<string, string>();

function distanceFromNow(date: Date): string {
  const elapsed = date.getTime() - Date.now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(elapsed) >= length) ?? [];
  if (!unit || !length) return "just now";
  const count = Math.trunc(elapsed / length);
  const key = `${count} ${unit}`;
  const wording = wordings.get(key) ?? relative.format(count, unit);
  wordings.set(key, wording);
  return wording;
}

export function Time({ date }: { date: Date }): ReactNode {
  const iso = date.toISOString();
  return (
    <time dateTime={iso} title={`${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`} suppressHydrationWarning>
      {distanceFromNow(date)}
    </time>
  );
}
