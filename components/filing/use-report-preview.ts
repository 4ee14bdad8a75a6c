import { useEffect, useState } from "react";
import { previewReportAction } from "@/app/issues/actions";
import { callAction } from "@/components/ui/call-action";
import type { Draft, ReportPreview } from "@/lib/facts/preview-report";

const FILE_POLL_MS = 1000;
const RETRY_MS = 10_000;

/** Sending a long text costs more, so it waits for a longer pause. */
function pauseFor({ body }: Draft): number {
  return body.length > 50_000 ? 800 : 200;
}

/** What the server reads from the draft. It keeps its last answer while the next is on its way. */
export function useReportPreview(draft: Draft | null): ReportPreview | null {
  const [preview, setPreview] = useState<ReportPreview | null>(null);
  useEffect(() => {
    if (!draft) {
      setPreview(null);
      return;
    }
    let isCurrent = true;
    const read = async (): Promise<void> => {
      const result = await callAction(() => previewReportAction(draft));
      if (!isCurrent) return;
      if (result.ok) {
        setPreview(result.value);
        if (result.value.isPending) timer = setTimeout(read, FILE_POLL_MS);
      } else if (result.code === "rate-limited" || result.code === "unavailable") {
        timer = setTimeout(read, RETRY_MS);
      }
    };
    let timer = setTimeout(read, pauseFor(draft));
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [draft]);
  return preview;
}
