import { posix } from "node:path";
import { MAX_NEIGHBOURS } from "./caps";
import { EXTENSIONS } from "./languages";
import type { InputFile, Language } from "./types";

const MAX_PART_BYTES = 200;
const MAX_PATH_BYTES = 1000;

/** Null for a name that no file can have. Whatever leads out of the job is cut off. */
function pathOf(name: string): string | null {
  const path = posix.normalize(`/${name.replaceAll("\\", "/")}`).slice(1);
  const isUsable = (part: string): boolean => part !== "" && Buffer.byteLength(part) <= MAX_PART_BYTES;
  const fits = Buffer.byteLength(path) <= MAX_PATH_BYTES && path.split("/").every(isUsable);
  return fits && !/\p{Cc}/u.test(path) ? path.toWellFormed() : null;
}

function plain(text: string): string {
  return text.replace(/[^\w.+-]|^[.-]/g, "_");
}

/** The name without folders and extensions, in characters that mean nothing to a tool or to whoever reads its output. */
export function stemOf(name: string): string {
  const base = posix.basename(name.replaceAll("\\", "/"));
  return plain(base.replace(/\.txt$/i, "").replace(/\.\w+$/, "")).slice(0, 80) || "input";
}

/** The input keeps its place in its archive, so that its includes are found. Its extension says its language. */
export function inputPath(name: string, language: Language): string {
  const folders = (pathOf(name) ?? "").split("/").slice(0, -1).map(plain);
  return [...folders, `${stemOf(name)}.${EXTENSIONS[language]}`].join("/");
}

/** The neighbours under names that are safe to create. Of two that clash, the one nearer to the input stays. */
export function placeNeighbours(neighbours: InputFile[], inputName: string, taken: string[]): InputFile[] {
  const home = (pathOf(inputName) ?? "").split("/").slice(0, -1);
  const placed = neighbours.flatMap(({ name, bytes }) => {
    const parts = pathOf(name)?.split("/");
    if (!parts) return [];
    const shared = parts.findIndex((part, index) => part !== home[index] || index === parts.length - 1);
    // The folders that it shares with the input are renamed as the input's are.
    return [{ name: parts.map((part, index) => (index < shared ? plain(part) : part)).join("/"), bytes, shared }];
  });
  const names = [...taken];
  const kept: InputFile[] = [];
  for (const { name, bytes } of placed.sort((a, b) => b.shared - a.shared)) {
    if (kept.length === MAX_NEIGHBOURS) break;
    if (names.some((other) => other === name || other.startsWith(`${name}/`) || name.startsWith(`${other}/`))) continue;
    names.push(name);
    kept.push({ name, bytes });
  }
  return kept;
}
