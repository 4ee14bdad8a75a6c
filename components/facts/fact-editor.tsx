import { clsx } from "clsx";
import { type ReactNode, useId, useState } from "react";
import { flushSync } from "react-dom";
import { type FactName, OPT_LEVELS } from "@/lib/analysis/types";
import type { TypedFacts } from "@/lib/facts/corrections";
import { FACT_LABELS, FACT_NAMES, factText, KIND_LABELS, SYMPTOM_LABELS } from "@/lib/facts/fact-names";
import type { FactsView } from "@/lib/facts/view-facts";
import { Excerpt, placeName } from "./source-line";

const CHOICES: Partial<Record<FactName, Record<string, string>>> = {
  symptom: SYMPTOM_LABELS,
  kind: KIND_LABELS,
  optLevel: Object.fromEntries(OPT_LEVELS.map((level) => [level, `-${level}`])),
};

const EXAMPLES: Partial<Record<FactName, string>> = {
  targets: "gfx942, MI250X",
  rocmVersion: "6.4.1",
  llvmMajor: "19",
};

interface FactEditorProps {
  view: FactsView | null;
  typed: TypedFacts;
  faults?: Partial<Record<FactName, string>>;
  /** Undefined takes the correction back. */
  onChange(name: FactName, value: string | undefined): void;
}

function FactRow({ name, view, typed, faults, onChange }: FactEditorProps & { name: FactName }): ReactNode {
  const id = useId();
  const [isEditing, setEditing] = useState(false);
  // The control that has the focus is about to go, and the keyboard would lose its place.
  function keepFocus(change: () => void): void {
    flushSync(change);
    document.getElementById(id)?.focus();
  }
  const known = view ? factText(view.facts[name]) : "";
  const value = typed[name] ?? known;
  const origin = view?.origins[name];
  const isCorrected = typed[name] !== undefined || origin === "corrected";
  const read = !isCorrected && origin?.evidence ? { ...origin, evidence: origin.evidence } : null;
  const choices = CHOICES[name];
  const label = FACT_LABELS[name];
  const shown = name === "function" && value === known ? view?.demangledFunction : value;

  return (
    <div className="grid grid-cols-[6.5rem_minmax(0,1fr)] items-start gap-x-1 py-1 pr-2 pl-4">
      <label htmlFor={id} className="py-1.5 text-muted text-xs leading-5">
        {label}
      </label>
      <div className="flex items-start">
        {choices ? (
          <select
            id={id}
            value={value}
            onChange={(event) => onChange(name, event.target.value)}
            className={clsx("h-8 min-w-0 flex-1 rounded-md bg-raised px-1 hover:bg-hover", !value && "text-muted")}
          >
            <option value="">Unknown</option>
            {Object.entries(choices).map(([choice, text]) => (
              <option key={choice} value={choice}>
                {text}
              </option>
            ))}
          </select>
        ) : isEditing ? (
          <input
            id={id}
            // biome-ignore lint/a11y/noAutofocus: it replaces the button that had the focus
            autoFocus
            value={value}
            placeholder={EXAMPLES[name]}
            spellCheck={false}
            aria-invalid={Boolean(faults?.[name])}
            onFocus={(event) => event.target.select()}
            onChange={(event) => onChange(name, event.target.value)}
            onKeyDown={(event) => {
              // Enter ends this correction, and must not send the form around it.
              if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
              event.preventDefault();
              keepFocus(() => setEditing(false));
            }}
            className="input min-w-0 flex-1 px-[7px] font-mono text-xs"
          />
        ) : (
          <button
            type="button"
            id={id}
            aria-label={`${label}: ${shown || "unknown"}. Correct`}
            onClick={() => setEditing(true)}
            className="group flex min-h-8 min-w-0 flex-1 items-start gap-2 rounded-md px-2 py-1.5 text-left hover:bg-hover"
          >
            <span
              className={clsx(
                "wrap-anywhere line-clamp-3 flex-1 leading-5",
                shown ? "font-mono text-xs" : "text-muted",
              )}
            >
              {shown || "Unknown"}
            </span>
            <i className="icon lucide--pencil mt-1 size-3! text-muted group-hover:text-ink" />
          </button>
        )}
        {isCorrected && (
          <button
            type="button"
            aria-label={`Undo the correction of ${label}`}
            title="Undo the correction"
            className="button-quiet h-8"
            onClick={() => keepFocus(() => onChange(name, undefined))}
          >
            <i className="icon lucide--undo-2" />
          </button>
        )}
      </div>
      {faults?.[name] && <p className="col-start-2 px-2 pb-1 text-danger text-xs">{faults[name]}</p>}
      {read && !choices && (
        <details className="col-start-2 -mt-1 px-2 pb-1 text-muted text-xs">
          <summary className="truncate hover:text-ink">
            {read.evidence.source}, {placeName(read.source, read.evidence)}
          </summary>
          <p className="wrap-anywhere mt-1 font-mono">
            <Excerpt evidence={read.evidence} value={known} />
          </p>
        </details>
      )}
    </div>
  );
}

/** Every fact as it was read, each one a click away from being corrected. */
export function FactEditor(props: FactEditorProps): ReactNode {
  return (
    <div className="divide-y">
      {FACT_NAMES.map((name) => (
        <FactRow key={name} name={name} {...props} />
      ))}
    </div>
  );
}
