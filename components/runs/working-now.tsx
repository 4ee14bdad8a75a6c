import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { WORKS_NOW_QUERY } from "@/lib/runs/advice";
import { searchUrl } from "@/lib/search/edit-query";

export function WorkingNow({ count }: { count: number }): ReactNode {
  if (count === 0) return null;
  return (
    <div className="mb-4">
      <Notice tone="success">
        <a href={searchUrl(WORKS_NOW_QUERY)} className="link">
          {count === 1 ? "1 open issue works" : `${count} open issues work`} now
        </a>{" "}
        on the newest toolchain, and may be ready to close.
      </Notice>
    </div>
  );
}
