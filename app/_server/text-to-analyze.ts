import { z } from "zod";
import { textOfFile } from "@/lib/facts/text-of-file";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { readBytes, readJson } from "./request-body";

export const textRequestSchema = z.object({ text: z.string("Send {text} as JSON, or the file itself as text/plain.") });

export async function textToAnalyze(request: Request): Promise<string> {
  if (/^(text\/|application\/octet-stream)/i.test(request.headers.get("content-type") ?? "")) {
    return textOfFile(await readBytes(request, LIMITS.analysisBytes));
  }
  return parseInput(textRequestSchema, await readJson(request, LIMITS.analysisBytes)).text;
}
