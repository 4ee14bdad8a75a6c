import type { Reproducer } from "@/lib/runs/reproducers";

export function runAddress(number: number, { attachmentId, block, path }: Partial<Reproducer>): string {
  const query = block ? { block } : { file: String(attachmentId), ...(path && { path }) };
  return `/issues/${number}/run?${new URLSearchParams(query as Record<string, string>)}`;
}
