/** FNV-1a with MurmurHash3's last step, as a signed 32-bit number. Stored ids depend on it. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Fourteen hex digits, so that a few million signatures are unlikely to hold two with one id. */
export function shortId(text: string): string {
  const halves = [hash32(text), hash32(text, 0x9e3779b9)];
  return halves.map((half) => (half >>> 4).toString(16).padStart(7, "0")).join("");
}
