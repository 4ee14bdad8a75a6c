import { textEndpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { markdownSchema } from "@/lib/api/request-schemas";
import { previewMarkdown } from "@/lib/issues/render-posts";
import { parseInput } from "@/lib/parse-input";

export const POST = textEndpoint(
  async (request) => parseInput(markdownSchema, await readJson(request)).text,
  async (viewer, text) => ({ html: await previewMarkdown(viewer, text) }),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
