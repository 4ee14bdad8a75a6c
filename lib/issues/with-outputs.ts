export interface Outputs {
  expected: string;
  actual: string;
}

function section(heading: string, output: string): string {
  if (output.trim() === "") return "";
  const longestRun = (output.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `\n\n### ${heading}\n\n${fence}\n${output.trimEnd()}\n${fence}`;
}

/** A wrong result's two outputs become part of the report, where they can be searched and edited. */
export function withOutputs(body: string, { expected, actual }: Outputs): string {
  return body + section("Expected output", expected) + section("Actual output", actual);
}
