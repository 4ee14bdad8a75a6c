import { type ReactNode, useEffect, useRef, useState } from "react";

interface Props {
  title: string;
  className?: string;
  titleClassName: string;
  children: ReactNode;
}

/** The foot of a card. */
export function Fold({ title, children }: Pick<Props, "title" | "children">): ReactNode {
  return (
    <LazyDetails title={title} className="border-t px-4 py-2.5" titleClassName="font-medium text-xs leading-5">
      <div className="mt-2">{children}</div>
    </LazyDetails>
  );
}

/** Its contents are rendered only once it is opened, which most readers never do. */
export function LazyDetails({ title, className, titleClassName, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  // It may have been opened before the page came alive.
  useEffect(() => setOpen(details.current?.open ?? false), []);
  return (
    <details ref={details} className={className} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={titleClassName}>{title}</summary>
      {isOpen && children}
    </details>
  );
}
