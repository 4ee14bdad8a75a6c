"use client";

import { type ReactNode, useState } from "react";
import { CopyableText } from "@/components/ui/copy-button";
import { CancelButton, DialogButton } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import type { Fields, Result } from "@/lib/result";

interface SecretFormProps {
  action(fields: Fields): Promise<Result<string>>;
  submit: string;
  /** What to do with the secret. */
  advice: string;
  children?: ReactNode;
}

function SecretForm({ advice, ...form }: SecretFormProps): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  if (secret === null) return <ActionForm {...form} onDone={setSecret} buttons={<CancelButton />} />;
  return (
    <div className="flex flex-col gap-3">
      <CopyableText text={secret} name="Copy" />
      <p className="text-muted">{advice} It is shown only this once.</p>
    </div>
  );
}

/** A button that makes a link or a token, and shows it once. */
export function SecretDialog({
  label,
  title,
  className,
  ...form
}: SecretFormProps & { label: string; title: string; className?: string }): ReactNode {
  return (
    <DialogButton label={label} title={title} className={className}>
      {() => <SecretForm {...form} />}
    </DialogButton>
  );
}
