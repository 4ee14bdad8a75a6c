"use client";

import * as Primitive from "@radix-ui/react-popover";
import { clsx } from "clsx";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useRef, useState } from "react";

interface PopoverProps {
  trigger: ReactElement;
  name: string;
  className?: string;
  /** Rendered only while it is open. */
  children(close: () => void): ReactNode;
}

interface PanelProps extends Omit<PopoverProps, "trigger"> {
  opener: HTMLElement;
  close(): void;
}

function Panel({ opener, name, className = "w-72", close, children }: PanelProps): ReactNode {
  const anchor = useRef(opener);
  const hasLeft = useRef(false);
  return (
    <Primitive.Root open onOpenChange={close}>
      <Primitive.Anchor virtualRef={anchor} />
      <Primitive.Portal>
        <Primitive.Content
          aria-label={name}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onInteractOutside={(event) => {
            // The button's own click closes it.
            if (opener.contains(event.target as Node)) event.preventDefault();
            else hasLeft.current = true;
          }}
          onCloseAutoFocus={() => hasLeft.current || opener.focus()}
          className={clsx("floating max-w-[calc(100vw-1rem)] outline-none", className)}
        >
          {children(close)}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** While it is closed it is only its button, since a page has a dozen and the library's parts are slow to render. */
export function Popover({ trigger, ...panel }: PopoverProps): ReactNode {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  return (
    <>
      {cloneElement(trigger as ReactElement<ComponentProps<"button">>, {
        "aria-haspopup": "dialog",
        "aria-expanded": opener !== null,
        onClick: ({ currentTarget }) => setOpener(opener ? null : currentTarget),
      })}
      {opener && <Panel {...panel} opener={opener} close={() => setOpener(null)} />}
    </>
  );
}
