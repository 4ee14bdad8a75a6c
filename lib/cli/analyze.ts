import { analyze } from "@/lib/analysis/analyze";
import { analyzeFile } from "@/lib/analysis/analyze-file";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import { textOfFile } from "@/lib/facts/text-of-file";
import { formatAnalysis } from "./format-analysis";
import { readInput } from "./read-input";

export async function analyzeCommand(file: string | undefined, options: { json?: boolean }): Promise<void> {
  const text = textOfFile(await readInput(file), file);
  const analysis = file ? analyzeFile(file, text) : analyze(text);
  console.log(options.json ? JSON.stringify({ ...analysis, signature: signatureOf(analysis) }, null, 2) : formatAnalysis(analysis));
}
