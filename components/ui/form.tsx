"use client";

import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import type { Fields, Result } from "@/lib/result";
import { FailureNotice } from "./notice";
import { useAction } from "./use-action";

type FormProps = Omit<ComponentProps<"form">, "action" | "onSubmit"> & { onSend(fields: Fields): void };

/** A form that keeps what was typed when it is sent, and that Ctrl+Enter sends. */
export function Form({ onSend, ...props }: FormProps): ReactNode {
  const send = (data: FormData): void => onSend(Object.fromEntries(data) as Fields);
  return (
    <form
      {...props}
      // React holds a submit made before the page is live, and replays it here.
      action={send}
      // Going through `action` would clear the fields.
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        send(new FormData(event.currentTarget));
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        event.currentTarget.requestSubmit();
      }}
    />
  );
}

interface ActionFormProps<Value> {
  action(fields: Fields): Promise<Result<Value>>;
  onDone?(value: Value): void;
  submit: string;
  /** Makes the button as wide as the form. */
  wide?: boolean;
  /** Further buttons, before the one that sends. */
  buttons?: ReactNode;
  children?: ReactNode;
}

export function ActionForm<Value>({
  action,
  onDone,
  submit,
  wide,
  buttons,
  children,
}: ActionFormProps<Value>): ReactNode {
  const { run, isPending, failure } = useAction();
  return (
    <Form onSend={(fields) => run(() => action(fields), onDone)} className="flex flex-col gap-4">
      {children}
      <FailureNotice failure={failure} />
      <div className="flex flex-wrap justify-end gap-2">
        {buttons}
        <button type="submit" disabled={isPending} className={clsx("button button-primary", wide && "w-full")}>
          {submit}
        </button>
      </div>
    </Form>
  );
}
