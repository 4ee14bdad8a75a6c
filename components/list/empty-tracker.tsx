import type { ReactNode } from "react";
import { loadDemoAction } from "@/app/issues/actions";
import { ConfirmButton } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/page-parts";

export function EmptyTracker({ canLoadDemo }: { canLoadDemo: boolean }): ReactNode {
  return (
    <div className="card">
      <EmptyState icon={<i className="icon lucide--snowflake" />} title="No issues yet">
        <p>Paste a crash dump, and Icebox reads the GPU target, the ROCm version and the failing pass from it.</p>
        <div className="mt-1 flex flex-wrap justify-center gap-2 text-ink">
          <a href="/issues/new" className="button button-primary">
            File the first issue
          </a>
          {canLoadDemo && (
            <ConfirmButton
              label="Load sample issues"
              className="button"
              title="Load sample issues?"
              submit="Load samples"
              action={loadDemoAction}
            >
              A few dozen invented bugs by five sample accounts, for looking around. They stay, so load them only into a
              tracker that you are trying out.
            </ConfirmButton>
          )}
        </div>
      </EmptyState>
    </div>
  );
}
