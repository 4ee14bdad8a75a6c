import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { DroppedArgument } from "@/lib/compilers/types";

export function DroppedArguments({ dropped }: { dropped: DroppedArgument[] }): ReactNode {
  if (dropped.length === 0) return null;
  const distinct = new Map(dropped.map(({ argument, reason }) => [argument, reason]));
  return (
    <Notice tone="warning">
      Left out of the command:
      <ul aria-label="Dropped arguments" className="mt-1">
        {[...distinct].map(([argument, reason]) => (
          <li key={argument}>
            <code className="font-mono text-xs">{argument}</code> <span className="text-muted">{reason}</span>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
