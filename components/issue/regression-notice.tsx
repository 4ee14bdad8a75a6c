import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { IssueHead } from "@/lib/issues/issue-columns";

export function RegressionNotice({ issue: { number, regressionOf } }: { issue: IssueHead }): ReactNode {
  if (regressionOf === null) return null;
  return (
    <Notice tone="warning">
      <b className="font-semibold">Possible regression.</b>{" "}
      {regressionOf === number ? (
        "This has been seen to fail on a version that should have its fix."
      ) : (
        <>
          This is the crash of{" "}
          <a href={`/issues/${regressionOf}`} className="link">
            #{regressionOf}
          </a>
          , on a version that should have its fix.
        </>
      )}
    </Notice>
  );
}
