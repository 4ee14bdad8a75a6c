import { clsx } from "clsx";
import type { ReactNode } from "react";
import { CLOSE_REASON_LABELS, type CloseReason } from "@/lib/issues/close-reasons";

/** An open issue has no reason. */
interface Props {
  reason: CloseReason | null;
}

function look(reason: CloseReason | null): { icon: string; text: string; fill: string; name: string } {
  if (!reason) return { icon: "lucide--circle-dot", text: "text-success", fill: "bg-success-soft", name: "Open" };
  const name = `Closed: ${CLOSE_REASON_LABELS[reason].toLowerCase()}`;
  return reason === "fixed"
    ? { icon: "lucide--circle-check", text: "text-done", fill: "bg-done-soft", name }
    : { icon: "lucide--circle-slash", text: "text-muted", fill: "bg-hover", name };
}

export function StateIcon({ reason, className }: Props & { className?: string }): ReactNode {
  const { icon, text, name } = look(reason);
  return <i role="img" aria-label={name} className={clsx("icon", icon, text, className)} />;
}

const PILL = "inline-flex h-7 items-center gap-1.5 rounded-full px-3 font-medium";

export function StateBadge({ reason }: Props): ReactNode {
  const { icon, text, fill, name } = look(reason);
  return (
    <span className={clsx(PILL, text, fill)}>
      <i className={clsx("icon", icon)} /> {name}
    </span>
  );
}

export function ConfidentialBadge({ small }: { small?: boolean }): ReactNode {
  return (
    <span className={clsx(small ? "badge gap-1 border-warning/30" : PILL, "bg-warning-soft text-warning")}>
      <i className={clsx("icon lucide--eye-off", small ? "size-3!" : undefined)} /> Confidential
    </span>
  );
}

export function LockedBadge(): ReactNode {
  return (
    <span className={clsx(PILL, "bg-hover text-muted")}>
      <i className="icon lucide--lock" /> Locked
    </span>
  );
}
