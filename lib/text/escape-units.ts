/** Writes each UTF-16 unit that the global `pattern` matches as JSON's \uXXXX. */
export function escapeUnits(json: string, pattern: RegExp): string {
  return json.replace(pattern, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
