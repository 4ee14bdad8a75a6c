import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { FactName } from "@/lib/analysis/types";
import type { SignatureLink } from "@/lib/duplicates/get-signature";
import { FACT_LABELS, factText, KIND_LABELS, SYMPTOM_LABELS } from "@/lib/facts/fact-names";
import type { FactsView } from "@/lib/facts/view-facts";
import { searchUrl, term } from "@/lib/search/edit-query";
import { factSearchUrl } from "./fact-search";
import { placeName } from "./source-line";

function Cell({ label, wide, children }: { label: string; wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("min-w-0", wide && "col-span-2")}>
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-0.5 flex flex-wrap items-baseline gap-x-2">{children}</dd>
    </div>
  );
}

export function originText({ origins }: FactsView, name: FactName): string | undefined {
  const origin = origins[name];
  if (origin === "corrected") return "Set by a person";
  return (
    origin &&
    `From ${placeName(origin.source, origin.evidence)}${origin.evidence ? `: ${origin.evidence.excerpt}` : ""}`
  );
}

const LINK = "text-accent hover:underline";
const MACHINE_LINK = `${LINK} font-mono text-[13px]`;

export function FactGrid({ view, signatures }: { view: FactsView; signatures: SignatureLink[] }): ReactNode {
  const { facts, details, crashes, targetNotes } = view;
  const link = (name: FactName, value: string, text: string, className = MACHINE_LINK): ReactNode => (
    <a key={value} href={factSearchUrl(name, value)} title={originText(view, name)} className={className}>
      {text}
    </a>
  );
  const cell = (
    name: FactName,
    options: { text?: string | null; wide?: boolean; className?: string } = {},
  ): ReactNode => {
    const value = factText(facts[name]);
    if (value === "") return null;
    return (
      <Cell label={FACT_LABELS[name]} wide={options.wide}>
        {link(name, value, options.text ?? value, options.className)}
      </Cell>
    );
  };
  const plain = (label: string, text: string | null | undefined): ReactNode =>
    text && (
      <Cell label={label}>
        <span className="font-mono text-[13px]">{text}</span>
      </Cell>
    );
  const [onlyTarget] = facts.targets.length === 1 ? facts.targets : [];

  return (
    <dl className="grid grid-flow-dense grid-cols-2 gap-x-6 gap-y-3 sm:grid-cols-4">
      {facts.targets.length > 0 && (
        <Cell label={FACT_LABELS.targets} wide>
          {facts.targets.map((target) => link("targets", target, target, `${MACHINE_LINK} font-semibold`))}
          {onlyTarget && targetNotes[onlyTarget] && (
            <a href={`/targets/${onlyTarget}`} className="link text-muted text-xs">
              {targetNotes[onlyTarget]}
            </a>
          )}
          <span className="text-muted text-xs">{details.targetFeatures.join(" ")}</span>
        </Cell>
      )}
      {cell("rocmVersion")}
      {cell("llvmMajor")}
      {cell("pass", { wide: true, className: LINK })}
      {cell("tool")}
      {cell("optLevel", { text: `-${facts.optLevel}` })}
      {cell("topFrame", { wide: true })}
      {cell("symptom", { text: facts.symptom && SYMPTOM_LABELS[facts.symptom], className: LINK })}
      {cell("kind", { text: facts.kind && KIND_LABELS[facts.kind], className: LINK })}
      {cell("function", { text: view.demangledFunction, wide: true, className: `${MACHINE_LINK} line-clamp-3` })}
      {plain("Raised at", crashes[0]?.site)}
      {plain("Compiler commit", details.compilerCommit?.slice(0, 12))}
      {plain("CUDA version", details.cudaVersion)}
      {plain("Framework", details.frameworks.map(({ name, version }) => `${name} ${version}`).join(", "))}
      {signatures.length > 0 && (
        <div className="col-span-full">
          <dt className="text-muted text-xs">{signatures.length === 1 ? "Signature" : "Signatures"}</dt>
          {signatures.map(({ id, name }) => (
            <dd key={id} className="mt-0.5 flex">
              <a href={`/signatures/${id}`} className={`${LINK} truncate`}>
                {name}
              </a>
            </dd>
          ))}
        </div>
      )}
      {details.flags.length > 0 && (
        <div className="col-span-full">
          <dt className="text-muted text-xs">Notable flags</dt>
          <dd className="mt-1 flex flex-wrap gap-1">
            {details.flags.map((flag) => (
              <a key={flag} href={searchUrl(term("flag", flag))} className="fact">
                {flag}
              </a>
            ))}
          </dd>
        </div>
      )}
    </dl>
  );
}
