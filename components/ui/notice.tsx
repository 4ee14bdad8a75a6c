import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Failure } from "@/lib/result";

const TONES = {
  danger: { box: "border-danger/30 bg-danger-soft", icon: "lucide--circle-alert text-danger" },
  warning: { box: "border-warning/30 bg-warning-soft", icon: "lucide--triangle-alert text-warning" },
  success: { box: "border-success/30 bg-success-soft", icon: "lucide--circle-check text-success" },
  info: { box: "border-accent/30 bg-accent-soft", icon: "lucide--info text-accent" },
};

export function Notice({ tone, children }: { tone: keyof typeof TONES; children: ReactNode }): ReactNode {
  const { box, icon } = TONES[tone];
  return (
    <div role={tone === "danger" ? "alert" : "status"} className={clsx("flex gap-2 rounded-md border px-3 py-2", box)}>
      <i className={clsx("icon mt-0.5", icon)} />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function FailureNotice({ failure }: { failure: Failure | null }): ReactNode {
  if (!failure) return null;
  return (
    <Notice tone="danger">
      {failure.message}
      {failure.code === "unauthenticated" && (
        <>
          {" "}
          <a href="/sign-in" target="_blank" rel="noopener" className="link">
            Sign in in a new tab
          </a>
          , then try again here. Nothing you typed is lost.
        </>
      )}
    </Notice>
  );
}
