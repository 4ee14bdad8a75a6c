import type { CSSProperties, ReactNode } from "react";
import type { LabelBadge as Badge } from "@/lib/labels/labels";
import { searchUrl, term } from "@/lib/search/edit-query";

/** The colour is only a dot, so that any colour reads well on light and dark. */
export function LabelBadge({ label, href }: { label: Badge; href?: string }): ReactNode {
  return (
    <a
      href={href ?? searchUrl(`is:open ${term("label", label.name)}`)}
      className="label"
      style={{ "--dot": label.color } as CSSProperties}
    >
      {label.name}
    </a>
  );
}
