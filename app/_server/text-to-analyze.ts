import { textRequestSchema } from "@/lib/api/request-schemas";
import { textOfFile } from "@/lib/facts/text-of-file";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { readBytes, readJson } from "./request-body";

export async function textToAnalyze(request: Request): Promise<string> {
  if (/^(text\/|application\/octet-stream)/i.test(request.headers.get("content-type") ?? "")) {
    return textOfFile(await readBytes(request, LIMITS.analysisBytes));
  }
  return parseInput(textRequestSchema, await readJson(request, LIMITS.analysisBytes)).text;
}
