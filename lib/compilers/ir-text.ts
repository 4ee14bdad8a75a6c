const PROCESSOR = /"target-cpu"="([^"\n]*)"/g;

export function declaredTriple(ir: string): string | undefined {
  return /^ {0,8}target triple = "([\w.-]{1,80})"/m.exec(ir)?.[1];
}

export function declaredProcessors(ir: string): string[] {
  return [...new Set(Array.from(ir.matchAll(PROCESSOR), ([, name = ""]) => name))];
}

/**
 * A function's own processor wins over -mcpu, so IR from clang would give one result under every target's name.
 * The features go with the processor that they describe.
 */
export function retarget(ir: string, processor: string): string {
  if (declaredProcessors(ir).every((name) => name === processor)) return ir;
  return ir
    .replace(PROCESSOR, `"target-cpu"="${processor}"`)
    .replace(/"target-features"="[^"\n]*"/g, '"target-features"=""');
}

export function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
