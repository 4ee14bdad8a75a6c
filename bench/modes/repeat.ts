export interface Rounds {
  requests: number;
  warmUp: number;
}

/** What each round gave, after the warming up. A failure ends the run's claim to success, but not the run. */
export async function repeat<Value>(
  name: string,
  rounds: Rounds,
  round: () => Promise<Value>,
): Promise<Value[] | null> {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${name}\r`);
  const values: Value[] = [];
  try {
    while (values.length < rounds.warmUp + rounds.requests) values.push(await round());
    return values.slice(rounds.warmUp);
  } catch (error) {
    console.error(`${name} failed: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
    return null;
  }
}
