import { fenced } from "./format-dump";
import { BALLOT_HIP, BYTE_AVERAGE_HIP } from "./reproducers";
import type { SampleIssue } from "./sample-issue";

function comparison(expected: string, actual: string): string {
  return `### Expected output\n\n${fenced(expected)}\n\n### Actual output\n\n${fenced(actual)}`;
}

export const RUN_TIME_FAILURES: SampleIssue[] = [
  {
    title: "Wrong result from __ballot after a divergent loop",
    author: "sample-porter",
    daysAgo: 54,
    labels: ["miscompilation", "regression", "confirmed"],
    assignee: "sample-maintainer",
    milestone: "ROCm 7.14",
    body: `Stream compaction gives wrong results on an MI300X with ROCm 7.1.1. The ballot only sees the lanes that left the loop last.

${fenced("hipcc -O2 --offload-arch=gfx942 compact.hip main.cpp -o compact", "sh")}

${comparison("positive values: 41", "positive values: 3")}`,
    attachments: [BALLOT_HIP],
    comments: [
      {
        author: "sample-triager",
        body: `| ROCm | Target | Level | Result |
| --- | --- | --- | --- |
| 6.4.3 | gfx942 | -O2 | works |
| 7.1.1 | gfx942 | -O0 | works |
| 7.1.1 | gfx90a | -O2 | fails |
| 7.2.0 | gfx942 | -O2 | fails |`,
      },
      {
        author: "sample-maintainer",
        body: "The comparison stays inside the loop, and its mask is reused outside without being accumulated over iterations.",
      },
    ],
  },
  {
    title: "Byte averages lose their carry after the SDWA peephole",
    author: "sample-reporter",
    daysAgo: 225,
    labels: ["miscompilation", "confirmed"],
    assignee: "sample-triager",
    body: `Blending two bright images gives wrong results on a Radeon VII with ROCm 6.3.3. Every input byte here is 200.

hipcc -O3 --offload-arch=gfx906 average.hip main.cpp -o average

${comparison("200 200 200 200", "200 72 200 72")}`,
    attachments: [BYTE_AVERAGE_HIP],
    comments: [
      {
        author: "sample-triager",
        body: "`-mllvm -amdgpu-sdwa-peephole=0` hides it. The ninth bit of the sum is dropped before the shift.",
      },
      { author: "sample-reporter", body: "Works on gfx906 with ROCm 6.4.1. Thank you!" },
    ],
    closed: { reason: "fixed", fixedInRocm: "6.4.1" },
  },
  {
    title: "FP8 conversion gives NaN instead of saturating on RX 9070 XT",
    author: "sample-porter",
    daysAgo: 8,
    labels: ["miscompilation"],
    body: `On a Radeon RX 9070 XT with ROCm 7.2.1 at -O3, a saturating conversion to E4M3 gives a wrong result when the input is a constant. The same value read from memory is clamped correctly.

${fenced("__hip_fp8_e4m3 limit(1000.0f);\nout[0] = static_cast<float>(limit);", "cpp")}

${comparison("448", "nan")}`,
  },
  {
    title: "Sums differ in the last digit between host and device",
    author: "sample-reporter",
    daysAgo: 142,
    body: `A dot product gives a wrong result on my Radeon RX 7900 XTX with ROCm 6.4.3.

${comparison("0.30000001192", "0.29999998212")}`,
    comments: [
      {
        author: "sample-triager",
        body: "HIP fuses a*b+c into one operation by default, which rounds once. Try `-ffp-contract=off`.",
      },
      { author: "sample-reporter", body: "Now they agree. Sorry for the noise." },
    ],
    closed: { reason: "invalid" },
  },
  {
    title: "Memory access fault when a recursive device function spills",
    author: "sample-porter",
    daysAgo: 35,
    labels: ["needs-reduction"],
    body: `Our octree walk faults at depth 6 on an MI250X with ROCm 7.1.1.

$ ./octree --depth 6
Memory access fault by GPU node-4 (Agent handle: 0x55f1c83a2d10) on address 0x7f21a4e00000. Reason: Unknown.
Aborted (core dumped)

The address is just past the end of the scratch allocation.`,
    comments: [
      {
        author: "sample-maintainer",
        body: "The compiler cannot bound a recursive stack. Does raising `hipLimitStackSize` help?",
      },
      {
        author: "sample-porter",
        body: "No, even with 64 KB, and a frame is only 208 bytes. Works on gfx90a with ROCm 7.1.1 at -O1.",
      },
    ],
  },
  {
    title: "Illegal instruction at run time with a gfx11-generic code object",
    author: "sample-ci",
    daysAgo: 16,
    labels: ["confirmed"],
    assignee: "sample-triager",
    body: `The portable build of the smoke test aborts on the Radeon PRO W7900 runner with ROCm 7.2.1. The native build passes.

${fenced(`[ RUN      ] Smoke.Softmax
:0:rocdevice.cpp            :3020: 81234567890 us: Callback: Queue 0x7f6a2c400000 aborting with error : HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION: The agent attempted to execute an illegal shader instruction. code: 0x2a
Aborted (core dumped)`)}`,
    comments: [
      {
        author: "sample-triager",
        body: "The disassembly has a scalar float add, which only some members of that family have.",
      },
    ],
  },
  {
    title: "Kernel hangs at a barrier that was duplicated into both sides of a branch",
    author: "sample-porter",
    daysAgo: 22,
    labels: ["hang", "miscompilation", "confirmed"],
    assignee: "sample-maintainer",
    body: `The prefix sum hangs on gfx1201 with ROCm 7.2.0 at -O3. The source has one __syncthreads() after the branch, and the assembly has two.

${fenced(`(gdb) info threads
  3    AMDGPU Wave 1:2:1:1 (0,0,0)/0 "scan" block_scan () at scan.hip:31
  4    AMDGPU Wave 1:2:1:2 (0,0,0)/1 "scan" block_scan () at scan.hip:31`)}`,
    comments: [
      {
        author: "sample-triager",
        body: "Works on gfx1100 with ROCm 7.2.0, where the barrier is a single instruction.",
      },
    ],
  },
];
