import { createHash } from "node:crypto";
import { Refusal } from "@/lib/errors";
import { CAPS } from "./caps";
import { compile, transcriptOf } from "./compile";
import { type Invocation, invoke } from "./invocation";
import { irForms } from "./lower-to-ir";
import { prepare } from "./prepare";
import { type Failure, failureIn, isSameDefect, isSameFailure } from "./same-failure";
import type { SandboxOptions } from "./sandbox";
import type { Compilation, Toolchain } from "./types";

/** A compilation of IR or MIR that fails as the user's does. */
export interface Start {
  compilation: Compilation;
  invocation: Invocation;
  failure: Failure;
  milliseconds: number;
}

export async function findStart(toolchain: Toolchain, original: Compilation, sandbox: SandboxOptions): Promise<Start> {
  const first = await compile(toolchain, original, sandbox);
  if (first.outcome !== "fails") {
    throw new Refusal(
      "invalid",
      `It does not fail on ${toolchain.name} for ${original.target}. ${first.summary ?? "It compiles."}`,
    );
  }
  const wanted = failureIn(first.output);
  if (!wanted) throw new Refusal("invalid", "The failure has no signature to hold fixed.");
  for await (const compilation of irForms(original, await prepare(toolchain, original, sandbox), sandbox)) {
    const { outcome, output, milliseconds } = await compile(toolchain, compilation, sandbox);
    const failure = outcome === "fails" ? failureIn(output) : null;
    if (!failure || !isSameDefect(wanted, failure)) continue;
    return { compilation, invocation: await prepare(toolchain, compilation, sandbox), failure, milliseconds };
  }
  throw new Refusal("invalid", "Its IR does not fail in the same way, so there is nothing for llvm-reduce to work on.");
}

/** Gives the exit status of a candidate that keeps the failure, and null for any other. */
export async function makeTest(
  { invocation, failure, milliseconds }: Start,
  options: SandboxOptions,
): Promise<(bytes: Buffer) => Promise<number | null>> {
  // A candidate that hangs the compiler must not use up the time of the rest.
  const wallSeconds = Math.min(options.caps?.wallSeconds ?? CAPS.wallSeconds, 10 + milliseconds / 100);
  const sandbox = { ...options, caps: { ...options.caps, wallSeconds } };
  const run = async (bytes: Buffer, symbolizes: boolean): Promise<number | null> => {
    const exit = await invoke({ ...invocation, input: { ...invocation.input, bytes } }, sandbox, { symbolizes });
    return exit.status !== 0 && !exit.cap && isSameFailure(failure, failureIn(transcriptOf(exit))) ? exit.status : null;
  };
  // Symbols take most of the time, and only a crash without words of its own is known by them.
  const needsSymbols =
    failure.crashes[0]?.traits.kind === "signal" || (await run(invocation.input.bytes, false)) === null;
  const tried = new Map<string, number | null>();
  return async (bytes) => {
    const key = createHash("sha256").update(bytes).digest("base64");
    if (!tried.has(key)) tried.set(key, await run(bytes, needsSymbols));
    return tried.get(key) ?? null;
  };
}
