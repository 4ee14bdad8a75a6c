import { type ReactNode, useEffect, useRef, useState } from "react";

/** The foot of a card. Its contents are rendered only once it is opened, which most readers never do. */
export function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  // It may have been opened before the page came alive.
  useEffect(() => setOpen(details.current?.open ?? false), []);
  return (
    <details ref={details} className="border-t px-4 py-2.5" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="font-medium text-xs leading-5">{title}</summary>
      {isOpen && <div className="mt-2">{children}</div>}
    </details>
  );
}
