import type { ReactNode } from "react";
import type { Suggestion } from "@/lib/duplicates/suggestions";
import { SuggestionItem } from "./suggestion-item";

const SHOWN = 4;

interface Props {
  suggestions: Suggestion[];
  isConfidential: boolean;
  isBusy: boolean;
  onAdd(number: number): void;
}

export function DraftSuggestions({ suggestions, isConfidential, isBusy, onAdd }: Props): ReactNode {
  if (suggestions.length === 0) return null;
  return (
    <section aria-labelledby="known-issues" className="card">
      <h2 id="known-issues" className="card-head font-semibold">
        Known issues like this
      </h2>
      <div className="flex flex-col gap-3 p-4">
        <ul className="flex flex-col gap-3">
          {suggestions.slice(0, SHOWN).map((suggestion) => (
            <SuggestionItem key={suggestion.number} suggestion={suggestion} newTab>
              {/* A comment is as visible as its issue, so a confidential draft is never added to one. */}
              {!isConfidential && (
                <button
                  type="button"
                  disabled={isBusy}
                  className="button h-7 px-2 text-xs"
                  onClick={() => onAdd(suggestion.number)}
                >
                  Add to #{suggestion.number}
                </button>
              )}
            </SuggestionItem>
          ))}
        </ul>
        <p className="text-muted text-xs">
          {isConfidential
            ? "A confidential draft is filed as an issue of its own."
            : "Adding posts your text, files and set-up there."}{" "}
          If yours is another bug, submit it anyway.
        </p>
      </div>
    </section>
  );
}
