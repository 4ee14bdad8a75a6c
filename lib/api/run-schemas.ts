import { z } from "zod";
import { RUN_OUTCOMES, TOOLS, type ToolchainInfo } from "@/lib/compilers/types";
import { RUN_STATES } from "@/lib/runs/get-runs";
import { VERDICTS } from "@/lib/runs/judge-results";

const int = z.int();
const text = z.string();
const flag = z.boolean();
const texts = z.array(text);
const state = z.enum(RUN_STATES);

const toolchain = z.object({
  id: text,
  name: text,
  vendor: z.enum(["llvm", "rocm"]),
  llvmMajor: int,
  rocmVersion: text.nullable(),
  hasAssertions: flag,
  tools: z.array(z.enum(TOOLS)),
  canReduce: flag,
}) satisfies z.ZodType<ToolchainInfo>;

const reproducer = z.object({
  attachmentId: int.nullable(),
  block: text.nullable(),
  commentId: int.nullable(),
  path: text,
});

const command = reproducer.extend({
  issueNumber: int,
  tool: z.enum(TOOLS),
  args: texts,
  commandLine: text,
  dropped: z.array(z.object({ argument: text, reason: text })),
  targets: texts,
});

const place = z.object({ id: int, toolchain, target: text });

const result = place.extend({
  ...toolchain.pick({ llvmMajor: true, rocmVersion: true }).shape,
  outcome: z.enum(RUN_OUTCOMES).describe("What the compiler did"),
  verdict: z.enum(VERDICTS).describe("What that says of the issue's bug"),
  reason: text.nullable(),
  summary: text.nullable(),
  signature: text.nullable(),
  milliseconds: int,
});

const reduction = z.object({
  state,
  resultId: int.describe("The failure that it holds fixed"),
  linesBefore: int.nullable(),
  lines: int.nullable(),
  cancelled: flag,
  isComplete: flag,
  error: text.nullable(),
  attachmentId: int.nullable(),
});

export const RUN_ANSWERS = {
  reproducer,
  plan: command.extend({ toolchains: z.array(toolchain), problem: text.nullable().describe("What to install") }),
  run: command.extend({
    id: int,
    state,
    starter: text,
    createdAt: z.iso.datetime(),
    private: flag,
    worksNow: flag.nullable().describe("Whether the newest toolchain compiles all that failed"),
    results: z.array(result),
    unfinished: z.array(place.extend({ state, error: text.nullable() })),
    reduction: reduction.nullable(),
  }),
  output: result.extend({ commandLine: text, output: text }),
  worker: z.object({
    id: text,
    machine: text,
    toolchains: z.array(toolchain.extend({ folder: text, suffix: text.optional(), rocmRoot: text.optional() })),
    problems: texts,
  }),
} satisfies Record<string, z.ZodType>;
