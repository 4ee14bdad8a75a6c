import type { ReactNode } from "react";
import type { Outputs } from "@/lib/issues/with-outputs";

const FIELDS = [
  ["expected", "Expected output"],
  ["actual", "Actual output"],
] as const;

export function OutputFields({
  outputs,
  onChange,
}: {
  outputs: Outputs;
  onChange(change: Partial<Outputs>): void;
}): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {FIELDS.map(([name, label]) => (
        <div key={name}>
          <label htmlFor={name} className="mb-1 block font-medium">
            {label}
          </label>
          <textarea
            id={name}
            value={outputs[name]}
            spellCheck={false}
            onChange={(event) => onChange({ [name]: event.target.value })}
            className="input h-24 py-2 font-mono text-xs leading-5"
          />
        </div>
      ))}
    </div>
  );
}
