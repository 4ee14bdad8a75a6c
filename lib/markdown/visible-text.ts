import stripAnsi from "strip-ansi";

// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what is removed
const UNPRINTABLE: RegExp = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]/g;

/** What a terminal would have left on the screen: no escapes, and only the last state of a progress line. */
export function visibleText(text: string): string {
  const plain: string = stripAnsi(text).replace(UNPRINTABLE, "");
  return plain.includes("\r") ? plain.split("\n").map(lastOverwrite).join("\n") : plain;
}

function lastOverwrite(line: string): string {
  return line.split("\r").findLast((state: string): boolean => state.trim() !== "") ?? "";
}
