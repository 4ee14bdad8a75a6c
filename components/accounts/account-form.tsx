"use client";

import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/form";
import type { Fields, Result } from "@/lib/result";

interface Props {
  /** Answers with the address to go on to. */
  action(fields: Fields): Promise<Result<string>>;
  submit: string;
  children?: ReactNode;
}

export function AccountForm(props: Props): ReactNode {
  return <ActionForm {...props} wide onDone={(address) => location.assign(address)} />;
}
