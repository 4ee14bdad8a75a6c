import generics from "./data/amd-generics.json";
import amd from "./data/amd-processors.json";
import nvidia from "./data/nvidia-processors.json";

interface Processor {
  id: string;
  family: string | null;
  products: string[];
  /** Code names, and the CPUs that hold this GPU. */
  otherNames: string[];
}

function sharedFamily(members: string[]): string | null {
  const families = new Set(amd.filter(({ id }) => members.includes(id)).map(({ family }) => family));
  return families.size === 1 ? ([...families][0] ?? null) : null;
}

const PROCESSORS: Processor[] = [
  ...amd.map(({ id, family, products, codeNames, apus }) => ({
    id,
    family,
    products,
    otherNames: [...codeNames, ...apus],
  })),
  ...generics.map(({ id, members }) => ({ id, family: sharedFamily(members), products: [], otherNames: [] })),
  ...nvidia.flatMap(({ id, family, products, variants }) =>
    [id, ...variants].map((variant) => ({ id: variant, family, products, otherNames: [] })),
  ),
];

const BRANDS = /\bradeon|\b(?:amd|ati|instinct|nvidia|geforce|tesla|graphics|gpu)\b|\((?:tm|r)\)|[™®]/g;

/** Drops brands, spaces and case, so that "Radeon RX 7900 XTX" and "rx7900xtx" meet. */
function nameKey(name: string): string {
  const key = name
    .toLowerCase()
    .replace(BRANDS, "")
    .replace(/[\s_+-]/g, "");
  // "RX" and "PRO" are optional wherever the model number says enough without them.
  return key.replace(/^rx(?=\d{4}(?:xt|gre)|vega)|^pro(?=[wv]x?\d|vii)|^ai(?:pro)?(?=r9)|(?<=^ryzen.{0,8})pro/, "");
}

const BY_ID = new Map<string, Processor>(PROCESSORS.map((processor) => [processor.id, processor]));
const BY_NAME = new Map<string, string>();
for (const { id, products, otherNames } of PROCESSORS) {
  // The first row wins: a product means sm_90, not its variant sm_90a.
  for (const key of [...products, ...otherNames].map(nameKey)) if (!BY_NAME.has(key)) BY_NAME.set(key, id);
}

/** The ids that old runtimes printed when XNACK was on. */
const OLD_IDS: Record<string, string> = { gfx901: "gfx900", gfx903: "gfx902", gfx905: "gfx904", gfx907: "gfx906" };

// Generations from 60 up are left out, so that gfx9422 is a slip and not a future processor.
const AMD_ID = /^gfx(?:(?:[6-9]|[1-5]\d)\d[\da-f](?:-strict)?|\d{1,2}(?:-\d)?-generic)$/;
const NVIDIA_ID = /^(?:sm|compute)_?([1-9]\d{1,2}[af]?)$/;
const FEATURE_SUFFIXES = /(?::[a-z-]+[+-]|\+(?:xnack|sram-?ecc))+$/;
const WILDCARD_ID = /^(gfx\d{2,3})x$/;
const UNMISTAKABLE_PRODUCT = /^(?:mi\d{2,3}[a-z]?|(?:rx|rtx|gtx)-?a?\d{3,4}[a-z]*|\d{4}(?:xtx?|gre)|g[bh]\d{3})$/;

/** The processor that an id names, accepted by its form so that the tables need not know it. */
export function processorId(name: string): string | null {
  const id = name.toLowerCase().replace(FEATURE_SUFFIXES, "");
  if (AMD_ID.test(id)) return OLD_IDS[id] ?? id;
  const capability = NVIDIA_ID.exec(id)?.[1];
  return capability ? `sm_${capability}` : null;
}

/** The processor behind a product or code name. */
export function processorOfName(name: string): string | null {
  return BY_NAME.get(nameKey(name)) ?? null;
}

/** The processors that a typed name stands for: an id, a wildcard (gfx110X), a code name or a product. */
export function resolveTargets(name: string): string[] {
  const typed = name.trim().toLowerCase();
  const id = processorId(typed) ?? processorOfName(typed);
  if (id) return [id];
  const stem = WILDCARD_ID.exec(typed)?.[1];
  return stem ? knownTargets().filter((known) => known.slice(0, -1) === stem) : [];
}

/** Like `resolveTargets`, but not for names that are also places, registers or sizes (fiji, t4, 780M). */
export function targetsOfBareWord(word: string): string[] {
  const typed = word.trim().toLowerCase();
  const isUnmistakable = processorId(typed) !== null || WILDCARD_ID.test(typed) || UNMISTAKABLE_PRODUCT.test(typed);
  return isUnmistakable ? resolveTargets(typed) : [];
}

export function describeTarget(id: string): { family: string | null; products: string[] } {
  const processor = BY_ID.get(id);
  return { family: processor?.family ?? null, products: [...(processor?.products ?? [])] };
}

/** gfx803 spans two families, written "GCN3/GCN4". */
function familiesOf({ family }: Processor): string[] {
  return family?.split("/") ?? [];
}

export function targetsOfFamily(family: string): string[] {
  const wanted = nameKey(family);
  const isWanted = (name: string): boolean => [name, ...name.split(" ")].some((part) => nameKey(part) === wanted);
  return PROCESSORS.filter((processor) => [processor.family ?? [], familiesOf(processor)].flat().some(isWanted)).map(
    ({ id }) => id,
  );
}

export function knownTargets(): string[] {
  return [...BY_ID.keys()];
}

export function knownFamilies(): string[] {
  return [...new Set(PROCESSORS.flatMap(familiesOf))];
}

const INTEGRATED = new Set<string>(["gfx902", "gfx909", "gfx90c", "gfx1033", "gfx1035", "gfx1036", "gfx1103"]);

/** True for the GPUs inside CPUs, which a machine's listings show beside the card that does the work. */
export function isIntegrated(id: string): boolean {
  return INTEGRATED.has(id) || /^gfx115\d$/.test(id);
}
