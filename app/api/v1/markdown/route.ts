import { type Call, endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { markdownSchema } from "@/lib/api/request-schemas";
import { previewMarkdown } from "@/lib/issues/render-posts";
import { parseInput } from "@/lib/parse-input";
import { limitRate } from "@/lib/rate-limits/limit-rate";

async function preview(call: Call): Promise<{ html: string }> {
  const { text } = parseInput(markdownSchema, await readJson(call.request));
  await limitRate(call, "analysis", text.length);
  return { html: await previewMarkdown(call.viewer, text) };
}

export const POST = endpoint(preview, 200, { onlyReads: true, rate: null });

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
