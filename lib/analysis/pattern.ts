type Fragment = RegExp | string;

function sourceOf(fragment: Fragment): string {
  return typeof fragment === "string" ? fragment : `(?:${fragment.source})`;
}

/** Fragments one after the other. Their own flags are dropped. */
export function sequence(fragments: Fragment[], flags = ""): RegExp {
  return new RegExp(fragments.map(sourceOf).join(""), flags);
}

/** Any one of the fragments; at one position the earlier wins. */
export function anyOf(fragments: Fragment[], flags = ""): RegExp {
  return new RegExp(fragments.map(sourceOf).join("|"), flags);
}

/** Every match of a global pattern. `matchAll` copies its pattern on each call, which costs more than most lines do. */
export function findAll(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex++;
  }
  return matches;
}
