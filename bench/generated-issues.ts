import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Random, seeded } from "./random";

const TARGETS = "gfx942 gfx90a gfx1100 gfx906 gfx1030 gfx950 gfx1201 gfx908 gfx1151 gfx1101 gfx900 gfx1200".split(" ");
const RELEASES = "6.4.1 7.0.0 6.2.4 6.3.3 7.1.1 7.2.0 6.1.2 6.0.2 5.7.1 7.0.2 5.6.1 5.4.3".split(" ");
const PASSES = [
  "AMDGPU DAG->DAG Pattern Instruction Selection",
  "Greedy Register Allocator",
  "Machine Instruction Scheduler",
  "SI Fold Operands",
  "Register Coalescer",
  "AMDGPU Assembly Printer",
  "Live Interval Analysis",
  "Structurize control flow",
];
const LABELS = "confirmed regression needs-reduction hip opencl openmp triton lto debuginfo windows".split(" ");
/** The first is in nearly every issue, and the last in about a fifth. */
const WORDS = "kernel build register memory loop inline vector atomic barrier scratch spill linker".split(" ");
const SYLLABLES = "al bor cy den ek fal gri hul im jot kez lor mav nix op pry".split(" ");
const FRAMES_OF_EVERY_STACK = [
  "llvm::MachineFunctionPass::runOnFunction",
  "llvm::FPPassManager::runOnFunction",
  "llvm::legacy::PassManagerImpl::run",
  "cc1_main",
  "main",
];

/** Issue 1 has this many comments. */
const LONG_THREAD = 300;

/** Upper bounds. Short texts let a million issues fit on a small disk. */
const LENGTHS = {
  full: { bodyWords: 90, commentWords: 60, comments: 7, frames: 24 },
  short: { bodyWords: 10, commentWords: 10, comments: 2, frames: 2 },
};
type Lengths = typeof LENGTHS.full;

export interface IssueSet {
  count: number;
  short?: boolean;
  /** Issues of another repository are added to a tracker, where those of the same one would be merged. */
  repository?: string;
}

function coin(id: number): string {
  return [...(id + 4096).toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join("");
}

/** The name of the kernel in the issue with this number, if that is a crash. */
function kernelOf(number: number): string {
  return `${coin(number)}_kernel`;
}

function isCrash(number: number): boolean {
  return number % 5 < 3;
}

function prose(random: Random, words: number): string {
  return Array.from({ length: words }, () =>
    random.below(6) === 0 ? random.favour(WORDS) : coin(random.skewed(40_000)),
  ).join(" ");
}

/** One defect always has the same message, pass and frames. */
function crashDump(random: Random, defect: number, kernel: string, lengths: Lengths): string {
  const own = seeded(defect);
  const tool = `/opt/rocm-${random.favour(RELEASES)}/lib/llvm/bin/clang`;
  const frames = Array.from(
    { length: 4 + own.below(lengths.frames) },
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

function reportOf(random: Random, number: number, defects: number, lengths: Lengths): { title: string; body: string } {
  const details = isCrash(number)
    ? `\`\`\`\n${crashDump(random, Math.floor(random.below(defects) ** 2 / defects), kernelOf(number), lengths)}\n\`\`\``
    : `### GPU\n\n${random.favour(TARGETS)}\n\n### ROCm Version\n\n${random.favour(RELEASES)}`;
  return {
    title: prose(random, 4 + random.below(6)),
    body: `${prose(random, 20 + random.below(lengths.bodyWords))}.\n\n${details}`,
  };
}

function commentOf(random: Random, lengths: Lengths): string {
  if (random.below(5) > 0) return `${prose(random, 8 + random.below(lengths.commentWords))}.`;
  return `${random.pick(["Same here on", "Works on"])} ${random.favour(TARGETS)} with ROCm ${random.favour(RELEASES)}.`;
}

/** Lines of JSON, as `gh issue list --json` shapes an issue. A quarter are open, 2% confidential, and they span seven years. */
function* generateIssues(random: Random, { count, short, repository = "compiler" }: IssueSet): Generator<string> {
  const lengths = LENGTHS[short ? "short" : "full"];
  const hoursAgo = (hours: number): string => new Date(Date.now() - hours * 3_600_000).toISOString();
  const person = (): { login: string } => ({ login: `user-${coin(random.skewed(5000))}` });
  for (let number = 1; number <= count; number++) {
    const age = 400 + ((count - number) / count) * 7 * 365 * 24;
    const comments = Array.from(
      { length: number === 1 ? LONG_THREAD : random.below(lengths.comments) },
      (_, index) => ({
        id: `comment-${number}-${index}`,
        author: person(),
        body: commentOf(random, lengths),
        createdAt: hoursAgo(age - index - 1),
      }),
    );
    const updatedAt = hoursAgo(age - comments.length);
    const isOpen = random.below(4) === 0;
    const issue = {
      number,
      url: `https://github.com/example/${repository}/issues/${number}`,
      ...reportOf(random, number, Math.ceil(count * 0.4), lengths),
      confidential: number > 1 && random.below(50) === 0,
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

export function writeIssues(file: string, random: Random, set: IssueSet): Promise<void> {
  return pipeline(generateIssues(random, set), createWriteStream(file));
}
