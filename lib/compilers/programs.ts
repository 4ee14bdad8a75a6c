import type { ToolchainInfo } from "./types";

export const REDUCER = "llvm-reduce";

export function programsOf({ tools, canReduce }: ToolchainInfo): string[] {
  return canReduce ? [...tools, REDUCER] : tools;
}
