import { type ReactNode, useId, useState } from "react";
import { Choice, Field } from "@/components/ui/field";
import type { Rule } from "@/lib/routing/rules";

const EFFECTS = [
  ["label", "Add a label"],
  ["assign", "Assign"],
  ["notify", "Notify"],
] as const;

export interface Suggestions {
  labels: string[];
  logins: string[];
}

export function RuleFields({ rule, suggestions }: { rule?: Rule; suggestions: Suggestions }): ReactNode {
  const [effect, setEffect] = useState(rule?.effect ?? "label");
  const listId = useId();
  const isLabel = effect === "label";
  return (
    <>
      <Field
        label="Name"
        name="name"
        required
        defaultValue={rule?.name}
        hint="Shown on the timeline of each issue that it acts on."
      />
      <Field
        label="Query"
        name="query"
        required
        defaultValue={rule?.query}
        placeholder="pass:greedy family:RDNA3"
        spellCheck={false}
        autoCapitalize="none"
      />
      <fieldset className="flex flex-wrap gap-x-5 gap-y-2">
        <legend className="mb-1 font-medium">When an issue comes to match</legend>
        {EFFECTS.map(([value, label]) => (
          <Choice
            key={value}
            type="radio"
            name="effect"
            value={value}
            label={label}
            checked={value === effect}
            onChange={() => setEffect(value)}
          />
        ))}
      </fieldset>
      <Field
        key={String(isLabel)}
        label={isLabel ? "Label" : "Person"}
        name="target"
        required
        list={listId}
        autoComplete="off"
        defaultValue={isLabel === (rule?.effect === "label") ? rule?.target : ""}
      />
      <datalist id={listId}>
        {suggestions[isLabel ? "labels" : "logins"].map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}
