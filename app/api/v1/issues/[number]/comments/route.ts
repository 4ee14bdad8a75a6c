import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { addComment } from "@/lib/comments/add-comment";
import { findComments } from "@/lib/comments/get-comments";
import { pageRequestSchema } from "@/lib/db/cursor";
import { parseInput } from "@/lib/parse-input";

export const GET = endpoint(({ viewer, id, query }) =>
  findComments(viewer, id("number"), parseInput(pageRequestSchema, query)),
);

export const POST = endpoint(
  async ({ viewer, id, request }) => addComment(viewer, id("number"), await readJson(request)),
  201,
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
