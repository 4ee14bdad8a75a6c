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

function distanceFromNow(iso: string): string {
  const elapsed = Date.parse(iso) - Date.now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(elapsed) >= length) ?? [];
  if (!unit || !length) return "just now";
  const count = Math.trunc(elapsed / length);
  const key = `${count} ${unit}`;
  const wording = wordings.get(key) ?? relative.format(count, unit);
  wordings.set(key, wording);
  return wording;
}

/** A string is as `toISOString` writes it. */
export function Time({ date }: { date: Date | string }): ReactNode {
  const iso = typeof date === "string" ? date : date.toISOString();
  return (
    <time dateTime={iso} title={`${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`} suppressHydrationWarning>
      {distanceFromNow(iso)}
    </time>
  );
}
