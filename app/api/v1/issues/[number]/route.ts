import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { getIssue } from "@/lib/issues/get-issues";
import { updateIssue } from "@/lib/issues/update-issue";
import { deleteIssue } from "@/lib/moderation/delete-issue";

/** A script may send back the issue that it fetched. */
const READ_ONLY = [
  "number",
  "url",
  "author",
  "regressionOf",
  "commentCount",
  "createdAt",
  "updatedAt",
  "closedAt",
  "masked",
];

export const GET = endpoint(({ viewer, id }) => getIssue(viewer, id("number")));

export const PATCH = endpoint(async ({ viewer, id, request }) => {
  const patch = await readJson(request);
  for (const field of READ_ONLY) delete patch[field];
  const { masked } = await updateIssue(viewer, id("number"), patch);
  return { ...(await getIssue(viewer, id("number"))), masked };
});

export const DELETE = endpoint(({ viewer, id }) => deleteIssue(viewer, id("number")));

export const { POST, PUT, OPTIONS } = otherMethods("GET", "PATCH", "DELETE");
