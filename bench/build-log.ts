import type { Random } from "./random";

/** ASCII, so its length is also its size in bytes. */
export function buildLog(random: Random, length: number): string {
  const lines: string[] = [];
  for (let size = 0; size < length; size += (lines.at(-1)?.length ?? 0) + 1) {
    const name = random.letters(4 + random.below(10));
    lines.push(`[${lines.length}] hipcc -O3 -std=c++20 --offload-arch=gfx942 -o ${name}.o -c src/${name}.hip`);
  }
  return `${lines.join("\n")}\n`.slice(0, length);
}
