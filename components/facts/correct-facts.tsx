import { type ReactNode, useState } from "react";
import { updateIssueAction } from "@/app/issues/actions";
import { CancelButton } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import type { FactName } from "@/lib/analysis/types";
import type { TypedFacts } from "@/lib/facts/corrections";
import type { FactsView } from "@/lib/facts/view-facts";
import { FactEditor } from "./fact-editor";

export function CorrectFacts({ number, view, onDone }: { number: number; view: FactsView; onDone(): void }): ReactNode {
  const [typed, setTyped] = useState<TypedFacts>({});
  const [resetFacts, setResetFacts] = useState<FactName[]>([]);

  function change(name: FactName, value: string | undefined): void {
    const others = resetFacts.filter((reset) => reset !== name);
    // Undoing takes back first what was typed here, and then what was saved before.
    setResetFacts(value === undefined && typed[name] === undefined ? [...others, name] : others);
    setTyped({ ...typed, [name]: value });
  }

  // Until it is read again on saving, a fact whose correction is undone shows as unknown.
  const blanked = Object.fromEntries(resetFacts.map((name) => [name, undefined]));
  const shown = { ...view, facts: { ...view.facts, ...blanked }, origins: { ...view.origins, ...blanked } };
  return (
    <ActionForm
      action={() => updateIssueAction(number, { facts: typed, resetFacts })}
      onDone={onDone}
      submit="Save corrections"
      buttons={<CancelButton />}
    >
      <div className="card">
        <FactEditor view={shown} typed={typed} onChange={change} />
      </div>
      {resetFacts.length > 0 && <p className="text-muted">What you undid is read from the text again when you save.</p>}
    </ActionForm>
  );
}
