/** A wrapped C++ type may start a line with ">" too, but then goes on with punctuation. */
const FENCED_OR_QUOTED = /^```[\s\S]*?^```|^ {0,3}(?:>|&gt;)(?![:,()&](?!gt;)).*/gm;

/** The text with spaces in place of the lines that it quotes from someone else, so that offsets still hold. */
export function blankQuotations(text: string): string {
  if (!/^ {0,3}(?:>|&gt;)/m.test(text)) return text;
  return text.replace(FENCED_OR_QUOTED, (part) => (part.startsWith("```") ? part : " ".repeat(part.length)));
}
