import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export function MaskedNotice({ kinds, tense }: { kinds: string[]; tense: "will be" | "was" }): ReactNode {
  if (kinds.length === 0) return null;
  return (
    <Notice tone="warning">
      A secret in your text ({kinds.join(", ")}) {tense} masked before it {tense === "was" ? "was" : "is"} stored. If it
      has been anywhere else, replace it.
    </Notice>
  );
}
