/** By nearest rank, so it is always a time that was seen. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1] ?? Number.NaN;
}

export function spread(times: number[], prefix: string = ""): Record<string, number> {
  return { [`${prefix}p50`]: percentile(times, 50), [`${prefix}p95`]: percentile(times, 95) };
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
