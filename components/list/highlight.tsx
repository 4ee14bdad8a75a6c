import type { ReactNode } from "react";
import type { Highlighted } from "@/lib/search/excerpts";

export function Highlight({ parts }: { parts: Highlighted }): ReactNode {
  return [...parts.entries()].map(([place, part]) => (place % 2 === 0 ? part : <mark key={place}>{part}</mark>));
}
