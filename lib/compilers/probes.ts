import { type Option, without } from "./arguments/options";
import { argumentsOf, emittingIr, type Invocation, invoke } from "./invocation";
import { EXTENSIONS, isSource } from "./languages";
import { PRELUDE } from "./prelude";
import { printIr } from "./print-ir";
import type { Exit, SandboxOptions } from "./sandbox";

// Further runs, each of which answers one question in a way that a reproducer cannot forge.

const MAX_REMEMBERED = 500;
const INTRINSIC = /^declare [^@\n]{1,300}@(llvm\.[\w.]{1,200})\(.{0,2000}\)/gm;
/** With no location in front, nothing that a program says can come before the word "error". */
const PLAIN_DIAGNOSTICS: Option[] = [["-Wno-fatal-errors"], ["-fno-show-source-location"], ["-fno-caret-diagnostics"]];
const SOURCE_ERROR = /^error: |^fatal error: (?!error in backend)/m;

const emptyRuns = new Map<string, Exit>();
const printedDeclarations = new Map<string, string>();

function remember<Value>(memory: Map<string, Value>, key: string, value: Value): void {
  if (memory.size >= MAX_REMEMBERED) memory.clear();
  memory.set(key, value);
}

/** What goes wrong with an empty file is the fault of the command or the target. */
export async function runOnEmptyFile(invocation: Invocation, sandbox: SandboxOptions): Promise<Exit> {
  const { language, triple, toolchain, tool } = invocation;
  const declaration = triple ? `target triple = "${triple}"\n` : "";
  const text = language === "mir" ? `--- |\n  ${declaration}\n...\n` : declaration;
  const input = { name: `empty.${EXTENSIONS[language === "bitcode" ? "ir" : language]}`, bytes: Buffer.from(text) };
  const options = without(invocation.options, /^-(?:include=|Werror|pedantic-errors)/);
  const empty = { ...invocation, options, input, others: [PRELUDE] };
  const key = JSON.stringify([toolchain.id, tool, argumentsOf(empty), text, sandbox.caps]);
  const exit = emptyRuns.get(key) ?? (await invoke(empty, sandbox, { symbolizes: false }));
  if (!exit.cap) remember(emptyRuns, key, exit);
  return exit;
}

/** clang words the errors of a program and of its back end alike, so the front end is run alone. */
export async function hasSourceError(invocation: Invocation, sandbox: SandboxOptions): Promise<boolean> {
  const alone = emittingIr(invocation, { optimises: false });
  const options = [...alone.options, ...PLAIN_DIAGNOSTICS];
  const { status, output } = await invoke({ ...alone, options }, sandbox, { symbolizes: false });
  const isVerifierError = !isSource(invocation.language) && output.startsWith("error: invalid LLVM IR input");
  return status !== 0 && SOURCE_ERROR.test(output) && !isVerifierError;
}

/**
 * LLVM takes an intrinsic of another version for an ordinary function, and compiles the call without a word.
 * It gives itself away by adding attributes to the declarations of all that it knows.
 */
export async function findUnknownIntrinsic(
  { toolchain, ir }: Invocation,
  sandbox: SandboxOptions,
): Promise<string | null> {
  const text = Array.from(ir.matchAll(INTRINSIC), ([declaration]) => declaration).join("\n");
  if (text === "") return null;
  const key = toolchain.id + text;
  const printed = printedDeclarations.get(key) ?? (await printIr(toolchain, Buffer.from(text), sandbox))?.toString();
  if (printed === undefined) return null;
  remember(printedDeclarations, key, printed);
  const unknown = Array.from(printed.matchAll(/^declare [^@\n]*@([\w.]+)\(.*\)$/gm), ([, name = ""]) => name);
  const isCalled = (name: string): boolean => ir.indexOf(`@${name}(`) !== ir.lastIndexOf(`@${name}(`);
  return unknown.slice(0, 100).find(isCalled) ?? null;
}
