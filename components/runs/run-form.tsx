"use client";

import { type ReactNode, useId } from "react";
import { startRunAction } from "@/app/runs/actions";
import { Field } from "@/components/ui/field";
import { ActionForm } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { RunPlan } from "@/lib/runs/plan-run";
import { DroppedArguments } from "./dropped-arguments";

export function RunForm({ plan }: { plan: RunPlan }): ReactNode {
  const { issueNumber, attachmentId, block, path, toolchains, problem } = plan;
  const id = useId();
  return (
    <ActionForm
      action={(fields) => startRunAction(issueNumber, { attachmentId, block, path, ...fields })}
      onDone={(run) => location.assign(`/runs/${run}`)}
      submit="Run"
    >
      <div>
        <label htmlFor={id} className="mb-1 block font-medium">
          Command
        </label>
        <textarea
          id={id}
          name="command"
          defaultValue={plan.commandLine}
          aria-describedby={`${id}-hint`}
          spellCheck={false}
          className="input field-sizing-content max-h-80 min-h-20 font-mono text-xs leading-5"
        />
        <p id={`${id}-hint`} className="mt-1 text-muted text-xs">
          llc, opt or clang. {"{file}"} and {"{target}"} are filled in. Arguments that read, write or load anything are
          left out.
        </p>
      </div>
      <DroppedArguments dropped={plan.dropped} />
      <Field
        label="Targets"
        name="targets"
        defaultValue={plan.targets.join(", ")}
        placeholder="gfx90a, MI300X, gfx1100"
        hint={
          toolchains.length > 0 && `Each is compiled in a sandbox by ${toolchains.map(({ name }) => name).join(", ")}.`
        }
      />
      {problem && <Notice tone="warning">{problem}</Notice>}
    </ActionForm>
  );
}
