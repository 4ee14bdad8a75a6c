"use client";

import * as Primitive from "@radix-ui/react-dialog";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import type { Fields, Result } from "@/lib/result";
import { ActionForm } from "./form";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. It shares its layer with popovers, so whichever opens the other lies below. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 grid items-start justify-items-center overflow-y-auto bg-black/45 p-4 sm:pt-[10vh]">
          <Primitive.Content
            aria-describedby={undefined}
            // A stray click must not cost what was typed.
            onPointerDownOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus()}
            className={clsx("floating relative w-full min-w-0 p-5 outline-none", wide ? "max-w-3xl" : "max-w-md")}
          >
            <Primitive.Title className="wrap-anywhere mb-4 pr-8 font-semibold text-base">{title}</Primitive.Title>
            {children}
            <Primitive.Close aria-label="Dismiss" className="button-quiet absolute top-4 right-3">
              <i className="icon lucide--x" />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function CancelButton(): ReactNode {
  return <Primitive.Close className="button">Cancel</Primitive.Close>;
}

interface DialogButtonProps extends Pick<DialogProps, "title" | "wide"> {
  label: ReactNode;
  /** The button's name, where its label is an icon or says too little. */
  name?: string;
  className?: string;
  children(close: () => void): ReactNode;
}

export function DialogButton({
  label,
  name,
  className = "button-quiet",
  children,
  ...dialog
}: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" aria-label={name} title={name} className={className} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog {...dialog} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface FormButtonProps extends Omit<DialogButtonProps, "children"> {
  submit: string;
  action(fields: Fields): Promise<Result<unknown>>;
  children: ReactNode;
}

/** A button that opens a form, which closes when its action succeeds. */
export function FormButton({ submit, action, children, ...button }: FormButtonProps): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => (
        <ActionForm action={action} onDone={close} submit={submit} buttons={<CancelButton />}>
          {children}
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function ConfirmButton({ children, ...button }: FormButtonProps): ReactNode {
  return (
    <FormButton {...button}>
      <p className="text-muted">{children}</p>
    </FormButton>
  );
}
