import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { pageRequestSchema } from "@/lib/db/cursor";
import { createIssue } from "@/lib/issues/create-issue";
import { findIssues, getIssue } from "@/lib/issues/get-issues";
import { parseInput } from "@/lib/parse-input";

export const GET = endpoint(({ viewer, query }) =>
  findIssues(viewer, query.q ?? "", parseInput(pageRequestSchema, query)),
);

export const POST = endpoint(async ({ viewer, request }) => {
  const { number, masked } = await createIssue(viewer, await readJson(request));
  return { ...(await getIssue(viewer, number)), masked };
}, 201);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
