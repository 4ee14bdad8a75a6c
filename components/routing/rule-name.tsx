import type { ReactNode } from "react";

/** Stands where a timeline entry names its person. */
export function RuleName({ name }: { name: string }): ReactNode {
  return (
    <>
      The rule <b className="font-medium text-ink">{name}</b>
    </>
  );
}
