import managers from "./data/pass-managers.json";
import passes from "./data/passes.json";

// A row holds every name of one pass, with its command-line name first. That one is the key.
const KEYS = new Map<string, string>(
  passes.flatMap((names) => names.map((name) => [name.toLowerCase(), (names[0] ?? name).toLowerCase()] as const)),
);
const MANAGERS = new Set<string>(managers);

/** One lower-case key for a pass's display name, arguments and class. An unknown pass is its own key. */
export function passKey(name: string): string {
  const lowerCase = name.trim().toLowerCase();
  return KEYS.get(lowerCase) ?? lowerCase;
}

export function passKeysMatching(fragment: string): string[] {
  const wanted = fragment.trim().toLowerCase();
  if (!wanted) return [];
  return [...new Set([...KEYS].filter(([name]) => name.includes(wanted)).map(([, key]) => key))];
}

/** Managers and adaptors only run other passes. The name comes without parameters. */
export function isPassManager(name: string): boolean {
  return MANAGERS.has(name);
}
