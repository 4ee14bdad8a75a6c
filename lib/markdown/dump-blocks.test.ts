import { describe, expect, test } from "vitest";
import { renderMarkdown } from "./render-markdown";

const escapeHtml = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
const dump = (text: string) => `<pre class="dump" tabindex="0"><code>${escapeHtml(text)}\n</code></pre>\n`;

const STACK_DUMP = `Stack dump:
0. Program arguments: llc -mcpu=gfx90a blur.ll
1. <eof> parser at end of file
2. Code generation
3. Running pass 'SI Fold Operands' on function '@blur'
 #0 0x000055d1c0a1b2c3 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/usr/bin/llc+0x1b2c3)
#10 0x000055d1c0a1b000 __libc_start_main (/lib/libc.so.6+0x29e40)`;

const DUMPS = {
  "an LLVM stack dump": STACK_DUMP,
  "a compiler's banner and crash notes": `AMD clang version 19.0.0git (https://example.com/llvm roc-6.4.1 25184)
Target: x86_64-unknown-linux-gnu
clang++: note: diagnostic msg:
********************

PLEASE ATTACH THE FOLLOWING FILES TO THE BUG REPORT:
clang++: note: diagnostic msg: /tmp/blur-1f.sh

********************`,
  "an assertion": 'llc: /src/llvm/ADT/APInt.h:12: void f(T *, U *): Assertion `a < b && "no"\' failed.\nAborted',
  "a diagnostic with its excerpt": `blur.hip:4:9: error: no member named 'w'
    4 |   a[i] = *p * v.w;
      |   ~~~~~~~~~~~~~~^
1 error generated when compiling for gfx942.`,
  "an excerpt whose underline looks like a fence": "a.hip:1:1: warning: unused\nx + y\n~~~~~^~~\n1 warning generated.",
  "gdb frames": "(gdb) bt\n#0  0x00007ffff7a42e97 in raise () from /lib/libc.so.6\n#1  run (n=3) at main.cpp:9",
  "a Python traceback": `Traceback (most recent call last):
  File "/app/__main__.py", line 3, in <module>
    launch(*args, **kwargs)
RuntimeError: PassManager::run failed`,
  "a Rust panic": `thread 'main' panicked at src/main.rs:2:5:
no such device
stack backtrace:
   0: rust_begin_unwind
             at /rustc/library/std/src/panicking.rs:665:5
   1: core::panicking::panic_fmt`,
  "Julia frames": "Stacktrace:\n [1] compile(job::CompilerJob)\n   @ AMDGPU ~/.julia/src/codegen.jl:12",
  "Windows frames": `Exception Code: 0xC0000005
0x00007FF6B3D549B8, C:\\rocm\\bin\\clang.exe(0x00007FF6B2230000) + 0x1B249B8 byte(s)`,
  "a build log": "[ 40%] Building HIP object blur.o\nsomething went badly here\nmake[2]: *** [blur.o] Error 1",
  "a prefixed log": "[worker] Stack dump:\n[worker] 0.\tProgram arguments: llc a.ll",
  commands: "mkdir build\n# configure\ncmake .. \\\n  -DGPU_TARGETS=gfx942 \\\n  -DTESTS=ON\nmake -j8",
  "a prompt and its output": "$ ./blur\nchecking 64 rows\nMISMATCH row 3",
  "LLVM IR": `define amdgpu_kernel void @ada(ptr %p) #1 {
entry:
  %v = load i32, ptr %p

  ret void
}

attributes #1 = { nounwind }`,
  "a machine verifier report": `# After Greedy Register Allocator
# Machine code for function blur: NoPHIs
bb.0.entry:
  %1:vgpr_32 = COPY $vgpr0

*** Bad machine code: Using an undefined physical register ***
- function:    blur
- basic block: %bb.0 entry (0x55d1)`,
  "an IR verifier report": "$ opt a.ll\nInstruction does not dominate all uses!\n  %b = add i32 %a, 1",
  "a SelectionDAG": "LLVM ERROR: Cannot select: t5: f64 = fsin t2\n  t2: f64,ch = CopyFromReg t0\nIn function: wave",
  "a rocminfo listing": `=====================
HSA System Attributes
=====================
Runtime Version:         1.14

==========
HSA Agents
==========
*******
Agent 2
*******
  Name:                    gfx1100`,
  "source code": `#include <hip/hip_runtime.h>

// Each thread doubles one value.
__global__ void twice(float *a, float *b) {
  if (threadIdx.x < 4) {
    a[0] = 2 * *b;
  }
}`,
};

describe.each(Object.entries(DUMPS))("%s", (_, text) => {
  test.each([
    ["apart from prose", "\n\n"],
    ["touched by prose", "\n"],
  ])("is kept whole, %s", (_, gap) => {
    expect(
      renderMarkdown(`I get **this**:${gap}${text}${gap}Is it a *known* problem?`, { logins: new Set(["ada"]) }),
    ).toBe(`<p>I get <strong>this</strong>:</p>\n${dump(text)}<p>Is it a <em>known</em> problem?</p>\n`);
  });

  test("is kept whole in a quotation", () => {
    expect(renderMarkdown(text.replace(/^/gm, "> "))).toBe(`<blockquote>\n${dump(text)}</blockquote>\n`);
  });

  test("is left to its fence", () => {
    expect(renderMarkdown(`\`\`\`\n${text}\n\`\`\``)).toBe(dump(text).replace(' class="dump"', ""));
  });
});

test.each([
  "1. Build the library\n2. Code generation fails\n3. Running it again helps",
  "- error: shown twice\n- function: blur",
  "| Release | Result |\n| --- | --- |\n| 6.4 | error: crash |",
  "Results\n=======\n\n# After Upgrading\n\n---",
  "It stops with LLVM ERROR: Cannot select, as before.",
  "hipcc -O3 crashes on this file",
  "make sure that hipcc is on the path",
  "clang version 19 is fine",
  "gcc 12.1.0.post1",
  "error: I pasted the wrong log",
  "Note: only debug builds do it.",
  "Target: gfx942\nROCm: 6.4.1",
  "#12 looks related",
  "/opt/rocm is a link to the newer release",
  "`a.cpp:1:2: error: x` is all it says",
  "We call foo(x) first and then bar(y);",
])("stays Markdown: %j", (text) => {
  expect(renderMarkdown(text)).not.toContain("<pre");
});

test("prose between two dumps splits them", () => {
  expect(renderMarkdown("llc -O0 a.ll\nand then\nllc -O2 a.ll")).toBe(
    `${dump("llc -O0 a.ll")}<p>and then</p>\n${dump("llc -O2 a.ll")}`,
  );
});

test("a deeply indented dump leaves the sentence above it", () => {
  const frame = "    #1 0x000055d1c0a1b2c3 in *f(int*)";
  expect(renderMarkdown(`It says:\n${frame}`)).toBe(`<p>It says:</p>\n${dump(frame)}`);
});

test("a command in a step stays in its step", () => {
  expect(renderMarkdown("1. Run:\n   hipcc -c a.hip\n2. Wait")).toBe(
    `<ol>\n<li>Run:${dump("hipcc -c a.hip")}</li>\n<li>Wait</li>\n</ol>\n`,
  );
});

test("a stack dump ends the list above it", () => {
  expect(renderMarkdown(`1. Build\n${STACK_DUMP}`)).toBe(`<ol>\n<li>Build</li>\n</ol>\n${dump(STACK_DUMP)}`);
});

test("colour codes, progress lines and CRLF are not shown", () => {
  expect(renderMarkdown("[1/2] a.o\r[2/2] b.o\x1b[K\r\n\x1b[1;31merror: \x1b[0mno\0 room\r\n")).toBe(
    dump("[2/2] b.o\nerror: no room"),
  );
});
