/** What is known of one version for one target. */
export interface VersionVerdict {
  name: string;
  isBad: boolean;
  isGood: boolean;
  /** A run compiles the very file that failed, which a person's "works for me" may not. */
  wasRun: boolean;
}

/** Such as ["last good 5.2.3, first bad 5.3.2", "first fixed 6.0"], from versions oldest first. Empty if none is bad. */
export function describeRange(versions: VersionVerdict[]): string[] {
  const bad = versions.filter(({ isBad }) => isBad);
  const [first, last] = [bad[0], bad.at(-1)];
  if (!first || !last) return [];
  const lastGood = versions.slice(0, versions.indexOf(first)).findLast(({ isGood }) => isGood);
  const goodAgain = versions.slice(versions.indexOf(last) + 1).find(({ isGood }) => isGood);
  return [
    lastGood ? `last good ${lastGood.name}, first bad ${first.name}` : `fails on ${first.name}`,
    ...(last === first ? [] : [`last bad ${last.name}`]),
    ...(goodAgain ? [`${goodAgain.wasRun ? "first fixed" : "works on"} ${goodAgain.name}`] : []),
  ];
}
