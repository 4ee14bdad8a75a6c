"use client";

import * as Primitive from "@radix-ui/react-popover";
import { clsx } from "clsx";
import { type ReactElement, type ReactNode, useState } from "react";

interface PopoverProps {
  trigger: ReactElement;
  name: string;
  className?: string;
  /** Rendered only while it is open. */
  children(close: () => void): ReactNode;
}

export function Popover({ trigger, name, className = "w-72", children }: PopoverProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Primitive.Root open={isOpen} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      {isOpen && (
        <Primitive.Portal>
          <Primitive.Content
            aria-label={name}
            align="end"
            sideOffset={4}
            collisionPadding={8}
            className={clsx("floating max-w-[calc(100vw-1rem)] outline-none", className)}
          >
            {children(() => setOpen(false))}
          </Primitive.Content>
        </Primitive.Portal>
      )}
    </Primitive.Root>
  );
}
