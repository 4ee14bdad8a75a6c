/** Such as "1,204", or "10,000+" where counting stopped. */
export function formatCount(count: number, isCapped: boolean): string {
  return count.toLocaleString("en") + (isCapped ? "+" : "");
}
