import { type Random, seeded } from "./random";

export const TARGETS =
  "gfx942 gfx90a gfx1100 gfx906 gfx1030 gfx950 gfx1201 gfx908 gfx1151 gfx1101 gfx900 gfx1200".split(" ");
export const RELEASES = "6.4.1 7.0.0 6.2.4 6.3.3 7.1.1 7.2.0 6.1.2 6.0.2 5.7.1 7.0.2 5.6.1 5.4.3".split(" ");
export const PASSES = [
  "AMDGPU DAG->DAG Pattern Instruction Selection",
  "Greedy Register Allocator",
  "Machine Instruction Scheduler",
  "SI Fold Operands",
  "Register Coalescer",
  "AMDGPU Assembly Printer",
  "Live Interval Analysis",
  "Structurize control flow",
];
export const LABELS = "confirmed regression needs-reduction hip opencl openmp triton lto debuginfo windows".split(" ");
/** The first is in nearly every issue, and the last in about a fifth. */
export const WORDS = "kernel build register memory loop inline vector atomic barrier scratch spill linker".split(" ");
const SYLLABLES = "al bor cy den ek fal gri hul im jot kez lor mav nix op pry".split(" ");
const FRAMES_OF_EVERY_STACK = [
  "llvm::MachineFunctionPass::runOnFunction",
  "llvm::FPPassManager::runOnFunction",
  "llvm::legacy::PassManagerImpl::run",
  "cc1_main",
  "main",
];

/** Issue 1 has this many comments, and the others three on average. */
export const LONG_THREAD = 300;

function coin(id: number): string {
  return [...(id + 4096).toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join("");
}

/** The name of the kernel in the issue with this number, if that is a crash. */
export function kernelOf(number: number): string {
  return `${coin(number)}_kernel`;
}

export function isCrash(number: number): boolean {
  return number % 5 < 3;
}

function prose(random: Random, words: number): string {
  return Array.from({ length: words }, () =>
    random.below(6) === 0 ? random.favour(WORDS) : coin(random.skewed(40_000)),
  ).join(" ");
}

/** One defect always has the same message, pass and frames. */
export function crashDump(random: Random, defect: number, kernel: string): string {
  const own = seeded(defect);
  const tool = `/opt/rocm-${random.favour(RELEASES)}/lib/llvm/bin/clang`;
  const frames = Array.from(
    { length: 4 + own.below(24) },
    () => `llvm::SI${coin(own.below(12))}::lower${coin(own.below(3000))}Op`,
  );
  const message = own.pick([
    `clang: /llvm/lib/CodeGen/LiveRange.cpp:${own.below(3000)}: void ${frames[0]}(): Assertion \`MI && "no ${coin(defect)} operand"' failed.`,
    `fatal error: error in backend: Cannot select: intrinsic %llvm.amdgcn.${coin(defect)}`,
    "",
  ]);
  const stack = ["llvm::sys::PrintStackTrace", ...frames, ...FRAMES_OF_EVERY_STACK].map((name, depth) => {
    const offset = random.below(2 ** 28).toString(16);
    return `#${depth} 0x0000558${offset.padStart(9, "0")} ${name}(llvm::MachineInstr&, unsigned int) (${tool}+0x${offset})`;
  });
  return [
    message,
    "Stack dump:",
    `0.\tProgram arguments: ${tool} -cc1 -triple amdgcn-amd-amdhsa -target-cpu ${random.favour(TARGETS)} -O3 -x hip ${kernel}.hip`,
    `1.\tRunning pass '${own.favour(PASSES)}' on function '@_Z${kernel.length}${kernel}Pfi'`,
    ...stack,
    "clang++: error: clang frontend command failed due to signal (use -v to see invocation)",
  ].join("\n");
}

export function reportOf(random: Random, number: number, defects: number): { title: string; body: string } {
  const details = isCrash(number)
    ? `\`\`\`\n${crashDump(random, Math.floor(random.below(defects) ** 2 / defects), kernelOf(number))}\n\`\`\``
    : `### GPU\n\n${random.favour(TARGETS)}\n\n### ROCm Version\n\n${random.favour(RELEASES)}`;
  return { title: prose(random, 4 + random.below(6)), body: `${prose(random, 20 + random.below(90))}.\n\n${details}` };
}

export function commentOf(random: Random): string {
  if (random.below(5) > 0) return `${prose(random, 8 + random.below(60))}.`;
  return `${random.pick(["Same here on", "Works on"])} ${random.favour(TARGETS)} with ROCm ${random.favour(RELEASES)}.`;
}

/** Lines of JSON, as `gh issue list --json` shapes an issue. A quarter are open, and they span seven years up to now. */
export function* generateIssues(random: Random, count: number): Generator<string> {
  const hoursAgo = (hours: number): string => new Date(Date.now() - hours * 3_600_000).toISOString();
  const person = (): { login: string } => ({ login: `user-${coin(random.skewed(5000))}` });
  for (let number = 1; number <= count; number++) {
    const age = 400 + ((count - number) / count) * 7 * 365 * 24;
    const comments = Array.from({ length: number === 1 ? LONG_THREAD : random.below(7) }, (_, index) => ({
      id: `comment-${number}-${index}`,
      author: person(),
      body: commentOf(random),
      createdAt: hoursAgo(age - index - 1),
    }));
    const updatedAt = hoursAgo(age - comments.length);
    const isOpen = random.below(4) === 0;
    const issue = {
      number,
      url: `https://github.com/example/compiler/issues/${number}`,
      ...reportOf(random, number, Math.ceil(count * 0.4)),
      state: isOpen ? "OPEN" : "CLOSED",
      stateReason: isOpen ? "" : "COMPLETED",
      author: person(),
      labels: [...new Set(Array.from({ length: random.below(4) }, () => random.favour(LABELS)))].map((name) => ({
        name,
      })),
      createdAt: hoursAgo(age),
      updatedAt,
      closedAt: isOpen ? null : updatedAt,
      comments,
    };
    yield `${JSON.stringify(issue)}\n`;
  }
}
