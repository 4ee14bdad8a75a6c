import { createHash } from "node:crypto";

const LLVM_MAJORS = {
  "6.2.4": 18,
  "6.3.3": 18,
  "6.4.1": 19,
  "6.4.3": 19,
  "7.0.2": 20,
  "7.1.1": 20,
  "7.2.0": 22,
  "7.2.1": 22,
} as const;

export type Crash = {
  rocm: keyof typeof LLVM_MAJORS;
  target: string;
  file: string;
  /** "-O3" unless given. */
  flags?: string;
  pass: string;
  function: string;
  /** A crash with neither an error nor an assertion is a segfault. */
  error?: string;
  assertion?: { site: string; signature: string; condition: string };
  /** From the failing frame outwards, without the signal handler and the pass managers. */
  frames: string[];
};

const BUG_REPORT_PLEA: string =
  "PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.";

export function fenced(text: string, language: string = ""): string {
  return `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;
}

/** What hipcc prints when the device compiler crashes. */
export function clangCrash(crash: Crash): string {
  const { rocm, target, file, flags = "-O3" }: Crash = crash;
  const folder: string = binFolder(crash);
  const tool: string = `clang-${LLVM_MAJORS[rocm]}`;
  const signal: string = crash.assertion ? "Aborted" : "Segmentation fault";
  return [
    ...(crash.error ? [`fatal error: error in backend: ${crash.error}`] : assertionLines(tool, crash)),
    BUG_REPORT_PLEA,
    ...stackDump(`${folder}/${tool}`, crash, "cc1_main(llvm::ArrayRef<char const*>, char const*, void*)", [
      `Program arguments: ${folder}/${tool} -cc1 -triple amdgcn-amd-amdhsa -aux-triple x86_64-unknown-linux-gnu -emit-obj -fcuda-is-device -target-cpu ${target} ${flags} -x hip ${file}`,
      "<eof> parser at end of file",
      "Code generation",
    ]),
    ...(crash.error
      ? ["clang++: error: clang frontend command failed with exit code 70 (use -v to see invocation)"]
      : [
          `clang++: error: unable to execute command: ${signal} (core dumped)`,
          "clang++: error: clang frontend command failed due to signal (use -v to see invocation)",
        ]),
    `AMD clang version ${LLVM_MAJORS[rocm]}.0.0git (https://github.com/RadeonOpenCompute/llvm-project roc-${rocm})`,
    "Target: x86_64-unknown-linux-gnu",
    "Thread model: posix",
    `InstalledDir: ${folder}`,
  ].join("\n");
}

/** A shell session in which llc crashes. The preamble is what it prints before the error. */
export function llcCrash(crash: Crash & { preamble?: string }): string {
  const llc: string = `${binFolder(crash)}/llc`;
  const command: string = `${llc} -mtriple=amdgcn-amd-amdhsa -mcpu=${crash.target} ${crash.flags ?? "-O3"} ${crash.file}`;
  return [
    `$ ${command}`,
    ...(crash.preamble ? [crash.preamble] : []),
    ...(crash.error ? [`LLVM ERROR: ${crash.error}`] : assertionLines("llc", crash)),
    BUG_REPORT_PLEA,
    ...stackDump(llc, crash, "compileModule(char**, llvm::LLVMContext&)", [`Program arguments: ${command}`]),
    crash.error || crash.assertion ? "Aborted (core dumped)" : "Segmentation fault (core dumped)",
  ].join("\n");
}

function binFolder({ rocm }: Crash): string {
  return `/opt/rocm-${rocm}/lib/llvm/bin`;
}

function assertionLines(tool: string, { assertion }: Crash): string[] {
  if (!assertion) return [];
  const { site, signature, condition }: NonNullable<Crash["assertion"]> = assertion;
  return [`${tool}: /src/llvm-project/llvm/${site}: ${signature}: Assertion \`${condition}' failed.`];
}

function stackDump(binary: string, crash: Crash, driver: string, firstEntries: string[]): string[] {
  const entries: string[] = [
    ...firstEntries,
    `Running pass 'CallGraph Pass Manager' on module '${crash.file}'.`,
    `Running pass '${crash.pass}' on function '@${crash.function}'`,
  ];
  const frames: string[] = [
    "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)",
    "SignalHandler(int)",
    ...(crash.assertion ? ["raise", "abort", "__assert_fail"] : []),
    ...(crash.error ? ["llvm::report_fatal_error(llvm::Twine const&, bool)"] : []),
    ...crash.frames,
    "llvm::FPPassManager::runOnFunction(llvm::Function&)",
    "llvm::legacy::PassManagerImpl::run(llvm::Module&)",
    driver,
    "main",
  ];
  return [
    "Stack dump:",
    ...entries.map((entry: string, index: number): string => `${index}.\t${entry}`),
    ...frames.map((symbol: string, index: number): string => formatFrame(index, symbol, binary)),
  ];
}

/** Offsets come from a hash, so a symbol has one address in one build, as in real dumps. */
function formatFrame(index: number, symbol: string, binary: string): string {
  const inLibc: boolean = ["raise", "abort", "__assert_fail"].includes(symbol);
  const offset: number =
    createHash("sha256")
      .update(binary + symbol)
      .digest()
      .readUInt32BE() >>> (inLibc ? 13 : 6);
  const address: string = ((inLibc ? 0x7f3c9a200000 : 0x55e4c1a00000) + offset).toString(16).padStart(16, "0");
  const file: string = inLibc ? "/lib/x86_64-linux-gnu/libc.so.6" : binary;
  return `${`#${index}`.padStart(3)} 0x${address} ${symbol} (${file}+0x${offset.toString(16)})`;
}
