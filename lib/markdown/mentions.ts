import { LIMITS } from "@/lib/limits";
import { loginAt } from "./references";
import { visibleText } from "./visible-text";

/** The lower-cased names that may be mentions, found without parsing: names inside code are among them. */
export function mentionCandidates(text: string): string[] {
  if (!text.includes("@")) return [];
  const visible: string = visibleText(text);
  const candidates: Set<string> = new Set();
  for (const { index } of visible.matchAll(/@/g)) {
    const login: string | undefined = loginAt(visible, index);
    if (login !== undefined) candidates.add(login.toLowerCase());
    if (candidates.size === LIMITS.mentionsPerPost) break;
  }
  return [...candidates];
}
