import { useEffect, useEffectEvent } from "react";
import { type KeyBindingMap, tinykeys } from "tinykeys";
import { areSingleKeysOn } from "./shortcut-help";

const PLACES = { i: "/issues", n: "/notifications", t: "/triage", o: "/overview" };

/** A control takes a key by naming it in `data-key`. */
function press(key: string): boolean {
  const control = [...document.querySelectorAll<HTMLElement>(`[data-key="${key}"]`)].find((element) =>
    element.checkVisibility(),
  );
  if (control instanceof HTMLInputElement) {
    control.focus();
    control.setSelectionRange(control.value.length, control.value.length);
  } else {
    control?.click();
  }
  return control !== undefined;
}

function focusedRow(): Element | null {
  return document.activeElement?.closest("[data-row]") ?? null;
}

function moveThroughRows(step: number): void {
  const rows = [...document.querySelectorAll("[data-row]")];
  const current = focusedRow();
  rows[current ? rows.indexOf(current) + step : 0]?.querySelector("a")?.focus();
}

function search(): void {
  if (!press("/")) location.assign("/issues#search");
}

function isBusyElsewhere({ target }: KeyboardEvent): boolean {
  const isTyping = (target as Element).closest?.("input:not([type=checkbox]), textarea, select, [contenteditable]");
  return Boolean(isTyping || document.querySelector("[role=dialog]"));
}

/** GitHub's keys, where GitHub has one for the job. */
export function useShortcuts(showHelp: () => void): void {
  const help = useEffectEvent(showHelp);
  useEffect(() => {
    // Sequences come first, and a key that ends one does nothing else.
    const deeds: [string, () => unknown][] = [
      ...Object.entries(PLACES).map(([key, path]): [string, () => void] => [`g ${key}`, () => location.assign(path)]),
      ...[..."lamuer1234"].map((key): [string, () => void] => [key, () => press(key)]),
      ["?", () => help()],
      ["/", search],
      ["s", search],
      ["c", () => location.assign("/issues/new")],
      ["j", () => press("j") || moveThroughRows(1)],
      ["k", () => press("k") || moveThroughRows(-1)],
      ["o", () => press("o") || focusedRow()?.querySelector("a")?.click()],
      ["x", () => focusedRow()?.querySelector("input")?.click()],
    ];
    const bindings: KeyBindingMap = {};
    for (const [keys, deed] of deeds) {
      const handle = (event: KeyboardEvent): void => {
        // Holding a key down must not decide a whole queue.
        const isHeld = event.repeat && !"jk".includes(event.key);
        if (event.defaultPrevented || isHeld || isBusyElsewhere(event) || !areSingleKeysOn()) return;
        event.preventDefault();
        deed();
      };
      bindings[keys] = handle;
      // Which digits and marks need Shift depends on the keyboard.
      if (/^[^a-z]$/.test(keys)) bindings[`Shift+${keys}`] = handle;
    }
    if (location.hash === "#search") press("/");
    return tinykeys(window, bindings);
  }, []);
}
