import { useEffect, useRef, useState } from "react";
import { draftSlot } from "@/components/ui/own-storage";
import { withStorage } from "@/components/ui/with-storage";

const SAVE_DELAY_MS = 250;

type Change<Draft> = Partial<Draft> | ((draft: Draft) => Partial<Draft>);

export interface DraftHandle<Draft> {
  /** The key is new after each change, so the server takes only a repeat of the same text as a repeat. */
  draft: Draft & { submissionKey: string };
  update(change: Change<Draft>): void;
  /** Drops the saved copy, for a page that is about to be left. */
  forget(): void;
  clear(): void;
}

function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** A field that was emptied holds no more than one that was never filled. */
function contentOf(draft: object): string {
  return JSON.stringify({ ...draft, submissionKey: "" }, (_, value) => value ?? "");
}

/** State that outlives a reload. */
export function useDraft<Draft extends object>(userId: number, name: string, empty: Draft): DraftHandle<Draft> {
  const [blank] = useState({ ...empty, submissionKey: "" });
  const [draft, setDraft] = useState(blank);
  const unsaved = useRef<typeof draft | null>(null);
  const slot = draftSlot(userId, name);

  useEffect(() => {
    const saved = withStorage((storage) => JSON.parse(storage.getItem(slot) ?? "null") as typeof blank | null);
    // What was typed before the page came alive wins over what was saved.
    if (saved) setDraft((current) => (current === blank ? { ...blank, ...saved } : current));
  }, [slot, blank]);

  useEffect(() => {
    if (draft === blank) return;
    unsaved.current = draft;
    function save(): void {
      if (!unsaved.current) return;
      const isBlank = contentOf(unsaved.current) === contentOf(blank);
      withStorage((storage) =>
        isBlank ? storage.removeItem(slot) : storage.setItem(slot, JSON.stringify(unsaved.current)),
      );
      unsaved.current = null;
    }
    const timer = setTimeout(save, SAVE_DELAY_MS);
    addEventListener("pagehide", save);
    return () => {
      clearTimeout(timer);
      removeEventListener("pagehide", save);
    };
  }, [slot, draft, blank]);

  function forget(): void {
    unsaved.current = null;
    withStorage((storage) => storage.removeItem(slot));
  }

  return {
    draft,
    forget,
    update(change) {
      const submissionKey = newKey();
      setDraft((current) => ({
        ...current,
        ...(typeof change === "function" ? change(current) : change),
        submissionKey,
      }));
    },
    clear() {
      forget();
      setDraft(blank);
    },
  };
}
