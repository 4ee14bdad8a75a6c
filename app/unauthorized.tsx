/** Nothing leads here. Without this file, Next sends a page of its own for it with every answer. */
export default function Unauthorized(): null {
  return null;
}
