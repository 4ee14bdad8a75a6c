import { Refusal } from "@/lib/errors";
import { carryOver } from "./arguments/carry-over";
import { hasOption, type Option, spell, without, wordsIn } from "./arguments/options";
import { emittingIr, type Invocation, invoke } from "./invocation";
import { declaredTriple } from "./ir-text";
import { stemOf } from "./job-files";
import { EXTENSIONS, isSource } from "./languages";
import { printIr } from "./print-ir";
import type { SandboxOptions } from "./sandbox";
import type { Compilation, Tool } from "./types";

/** The compilations of textual IR or MIR that may fail as this one does, the plainest first. */
export async function* irForms(
  compilation: Compilation,
  invocation: Invocation,
  sandbox: SandboxOptions,
): AsyncGenerator<Compilation> {
  const { toolchain, language, input } = invocation;
  const name = `${stemOf(compilation.file.name)}.${EXTENSIONS[language === "mir" ? "mir" : "ir"]}`;
  const withIr = (bytes: Buffer): Compilation => ({ ...compilation, file: { name, bytes }, neighbours: [] });
  if (!isSource(language)) {
    const text = language === "bitcode" ? await printIr(toolchain, input.bytes, sandbox) : input.bytes;
    if (!text) throw new Refusal("invalid", `${toolchain.name} cannot turn this bitcode into text.`);
    yield withIr(text);
    return;
  }

  const command = { tool: invocation.tool, args: wordsIn(invocation.options) };
  const on = (tool: Tool, ir: Buffer, options: Option[]): Compilation => {
    const triple = declaredTriple(ir.toString("latin1"));
    return {
      ...withIr(ir),
      tool,
      args: [`${tool === "clang" ? "--target" : "-mtriple"}=${triple}`, ...wordsIn(options)],
    };
  };
  const forLlc = carryOver(command, "llc");
  if (!hasOption(forLlc, /^-O/)) forLlc.push([hasOption(invocation.options, /^-x=cl$/) ? "-O2" : "-O0"]);
  const writesObject = hasOption(invocation.options, /^-(?:Xclang=-)?emit-obj$/);

  const optimised = await invoke(emittingIr(invocation, { optimises: true }), sandbox, { keepsStdout: true });
  if (optimised.status === 0) yield on("llc", optimised.stdout, writesObject ? [...forLlc, ["-filetype=obj"]] : forLlc);

  const raw = await invoke(emittingIr(invocation, { optimises: false }), sandbox, { keepsStdout: true });
  if (raw.status !== 0)
    throw new Refusal("invalid", "clang fails before it has made IR, and llvm-reduce works only on IR.");
  const level = invocation.options.map(spell).findLast((flag) => /^-O[0-3sz]$/.test(flag)) ?? "-O2";
  yield on("opt", raw.stdout, [...without(forLlc, /^-O/), [`-passes=default<${level.slice(1)}>`]]);
  yield on("clang", raw.stdout, [
    ["-x", "ir"],
    ...without(carryOver(command, "clang"), /^-(?:std|[DUI])=|^-cl-/),
    [writesObject ? "-c" : "-S"],
  ]);
}
