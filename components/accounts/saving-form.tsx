"use client";

import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { Fields, Result } from "@/lib/result";

interface Props {
  action(fields: Fields): Promise<Result>;
  submit: string;
  done: string;
  children: ReactNode;
}

/** A form that stays on its page, and says when it has been saved. */
export function SavingForm({ action, done, ...form }: Props): ReactNode {
  const [saves, setSaves] = useState(0);
  const [isSaved, setSaved] = useState(false);
  async function save(fields: Fields): Promise<Result> {
    setSaved(false);
    return action(fields);
  }
  function onDone(): void {
    setSaves(saves + 1);
    setSaved(true);
  }
  return (
    <div className="flex max-w-md flex-col gap-3">
      <ActionForm key={saves} {...form} action={save} onDone={onDone} />
      {isSaved && <Notice tone="success">{done}</Notice>}
    </div>
  );
}
