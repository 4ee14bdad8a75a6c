import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { parseAddress } from "@/lib/import/address";
import { issueCandidates } from "@/lib/markdown/references";
import { visibleIssues } from "./visibility";

/** Where "#12" leads in texts that came with the issue at `sourceUrl`: to its neighbour here, or else there. */
export async function originalReferences(
  viewer: Viewer,
  sourceUrl: string,
  texts: string[],
): Promise<(number: string) => string> {
  const urlOf = (number: string): string => sourceUrl.replace(/\d+$/, number);
  const addresses = [...new Set(texts.flatMap(issueCandidates))].flatMap(
    (number) => parseAddress(urlOf(number))?.key ?? [],
  );
  const rows =
    addresses.length === 0
      ? []
      : await db().$queryRaw<{ there: number; here: number }[]>`
          SELECT i.source_number AS there, i.number AS here FROM imported_issues m JOIN issues i ON i.number = m.issue_number
          WHERE m.address = ANY(${addresses}::text[]) AND ${visibleIssues(viewer)}`;
  const paths = new Map(rows.map(({ there, here }) => [String(there), `/issues/${here}`]));
  return (number) => paths.get(number) ?? urlOf(number);
}
