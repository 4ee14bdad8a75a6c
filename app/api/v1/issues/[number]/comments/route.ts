import { endpoint } from "@/app/_server/endpoint";
import { submitOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { addComment } from "@/lib/comments/add-comment";
import { findComments } from "@/lib/comments/get-comments";
import { pageRequestSchema } from "@/lib/db/cursor";
import { parseInput } from "@/lib/parse-input";

export const GET = endpoint(({ viewer, id, query }) =>
  findComments(viewer, id("number"), parseInput(pageRequestSchema, query)),
);

export const POST = endpoint(
  (call) => submitOnce(call, (input) => addComment(call.viewer, call.id("number"), input)),
  201,
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
