import { Readable } from "node:stream";
import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { parseInput } from "@/lib/parse-input";
import { exportIssues, exportSchema } from "@/lib/search/export-issues";

export const GET = endpoint(async ({ viewer, query }) => {
  const request = parseInput(exportSchema, query);
  const text = Readable.from(await exportIssues(viewer, request), { objectMode: false });
  return new Response(Readable.toWeb(text) as ReadableStream, {
    headers: {
      "content-type": `${request.format === "csv" ? "text/csv" : "application/json"}; charset=utf-8`,
      "content-disposition": `attachment; filename="issues.${request.format}"`,
      "cache-control": "no-store",
    },
  });
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
