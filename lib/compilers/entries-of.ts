import { readdir } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";

/** The paths in a folder whose names match. A folder that cannot be read has none. */
export async function entriesOf(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
}
