import { type ReactNode, useState } from "react";
import { addSightingAction } from "@/app/issues/[number]/actions";
import { Field } from "@/components/ui/field";
import { ActionForm } from "@/components/ui/form";
import { ownSlot } from "@/components/ui/own-storage";
import { Popover } from "@/components/ui/popover";
import { withStorage } from "@/components/ui/with-storage";
import { type Facts, OPT_LEVELS } from "@/lib/analysis/types";
import type { Fields, Result } from "@/lib/result";

const OUTCOMES = {
  fails: { button: "I see this too", submit: "It fails there" },
  works: { button: "Works for me", submit: "It works there" },
};

interface Props {
  number: number;
  userId: number;
  outcome: keyof typeof OUTCOMES;
  facts: Facts;
}

function SightingForm({ number, userId, outcome, facts, onDone }: Props & { onDone(): void }): ReactNode {
  const slot = ownSlot(userId, "set-up");
  // People test on the same machine each time, so their last answer is the best guess.
  const [guess] = useState(
    (): Fields =>
      withStorage((storage) => JSON.parse(storage.getItem(slot) ?? "null")) ?? {
        target: facts.targets[0] ?? "",
        rocmVersion: facts.rocmVersion ?? "",
        llvmMajor: facts.rocmVersion ? "" : String(facts.llvmMajor ?? ""),
      },
  );

  async function send(fields: Fields): Promise<Result> {
    const result = await addSightingAction(number, { ...fields, outcome });
    if (result.ok) withStorage((storage) => storage.setItem(slot, JSON.stringify(fields)));
    return result;
  }

  return (
    <ActionForm action={send} onDone={onDone} submit={OUTCOMES[outcome].submit} wide>
      <div className="grid grid-cols-2 gap-3">
        <Field label="GPU" name="target" defaultValue={guess.target} placeholder="Such as gfx942" />
        <Field label="ROCm" name="rocmVersion" defaultValue={guess.rocmVersion} placeholder="Such as 6.4.1" />
        <label className="font-medium">
          Optimisation
          <select name="optLevel" className="input mt-1 font-normal">
            <option value="">As reported</option>
            {OPT_LEVELS.map((level) => (
              <option key={level} value={level}>
                -{level}
              </option>
            ))}
          </select>
        </label>
        <Field label="or upstream LLVM" name="llvmMajor" defaultValue={guess.llvmMajor} placeholder="Such as 21" />
      </div>
    </ActionForm>
  );
}

export function SightingButton(props: Props): ReactNode {
  const { button } = OUTCOMES[props.outcome];
  const trigger = (
    <button type="button" className="button h-7 px-2 text-xs">
      {button}
    </button>
  );
  return (
    <Popover name={button} trigger={trigger} className="w-80 p-4">
      {(close) => <SightingForm {...props} onDone={close} />}
    </Popover>
  );
}
