import { analyze } from "@/lib/analysis/analyze";
import { analyzeFile } from "@/lib/analysis/analyze-file";
import { analysisRecord } from "@/lib/facts/analysis-record";
import { textOfFile } from "@/lib/facts/text-of-file";
import { formatAnalysis } from "./format-analysis";
import { readInput } from "./read-input";

export async function analyzeCommand(file: string | undefined, options: { json?: boolean }): Promise<void> {
  const text = textOfFile(await readInput(file), file);
  const analysis = file ? analyzeFile(file, text) : analyze(text);
  console.log(options.json ? JSON.stringify(analysisRecord(text, analysis), null, 2) : formatAnalysis(analysis));
}
