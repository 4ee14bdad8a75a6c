import { endpoint } from "@/app/_server/endpoint";
import { submitOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { pageRequestSchema } from "@/lib/db/cursor";
import { createIssue } from "@/lib/issues/create-issue";
import { findIssues, getIssue } from "@/lib/issues/get-issues";
import { parseInput } from "@/lib/parse-input";

export const GET = endpoint(({ viewer, query }) =>
  findIssues(viewer, query.q ?? "", parseInput(pageRequestSchema, query)),
);

export const POST = endpoint(async (call) => {
  const { number, masked } = await submitOnce(call, (input) => createIssue(call.viewer, input));
  return { ...(await getIssue(call.viewer, number)), masked };
}, 201);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
