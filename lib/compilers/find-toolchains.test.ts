import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { compile } from "./compile";
import { findToolchains } from "./find-toolchains";
import { compilationOf, textFile } from "./fixtures";
import { compilersForTests } from "./testing";

const { toolchains: installed, skipReason } = await compilersForTests("finding toolchains");
const root = mkdtempSync(join(tmpdir(), "icebox-toolchains-"));
chmodSync(root, 0o755);
afterAll(() => rmSync(root, { recursive: true }));

function write(path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text, { mode: 0o755 });
}
const program = (path, banner) => write(path, `#!/bin/sh\necho '${banner}'\n`);
const llc = (build) => `LLVM version 30.1.0\n  Optimized build${build}.`;

async function find(...folders) {
  const { toolchains, problems } = await findToolchains(folders.map((folder) => join(root, folder)));
  return { all: toolchains, made: toolchains.filter(({ folder }) => folder.startsWith(root)), problems };
}

describe.skipIf(skipReason)("findToolchains", () => {
  test("lists each build once, oldest first", async () => {
    const before = (await find()).all;
    mkdirSync(join(root, "links"));
    symlinkSync(join(installed[0].folder, "llc"), join(root, "links/llc-99"));
    expect((await find("links")).all).toEqual(before);
    const majors = before.map(({ llvmMajor }) => llvmMajor);
    expect(majors).toEqual(majors.toSorted((a, b) => a - b));
  });

  test("tells builds apart by what they are, and not by where", async () => {
    program("plain/bin/llc", llc(""));
    program("copy/bin/llc", llc(""));
    program("checked/llc-30", llc(" with assertions"));
    const { made } = await find("plain", "checked");
    expect(made.map(({ name }) => name).sort()).toEqual(["LLVM 30.1.0", "LLVM 30.1.0 with assertions"]);
    expect((await find("copy/bin")).made[0].id).toBe(made.find(({ hasAssertions }) => !hasAssertions).id);
  });

  test("notices a compiler that is replaced", async () => {
    program("nightly/clang", "clang version 30.0.0git (llvm-project 1111111)");
    const [before] = (await find("nightly")).made;
    program("nightly/clang", "clang version 30.0.0git (llvm-project 22222222)");
    expect((await find("nightly")).made[0].id).not.toBe(before.id);
  });

  test("does not take an old release for trunk", async () => {
    program("jammy/bin/llc", "LLVM version 14.0.0");
    expect((await find("jammy")).made[0].name).toBe("LLVM 14.0.0");
  });

  test("notices a trunk of which only the library is rebuilt, and dates it", async () => {
    const build = async (library, day) => {
      write(`trunk/lib/${library}`, `built on day ${day}`);
      utimesSync(join(root, "trunk/lib", library), 0, new Date(`2026-03-0${day}T04:00Z`));
      return (await find("trunk")).made[0];
    };
    program("trunk/bin/llc", "LLVM version 30.0.0git");
    utimesSync(join(root, "trunk/bin/llc"), 0, 0);
    const [before, after] = [await build("libLLVM.so.30.0git", 1), await build("libLLVM.so.30.0git", 2)];
    expect.soft(after.id).not.toBe(before.id);
    expect(after.name).toBe("LLVM 30.0.0git (2026-03-02 04:00)");
    expect(await build("libLLVM.so.29.1", 3)).toEqual(after);
  });

  test.each([
    ["sdk", "sdk/lib/llvm/bin", "", "6.4.1"],
    ["rocm-6.2.4", "rocm-6.2.4/llvm/bin", "", "6.2.4"],
    ["elsewhere", "elsewhere/bin", " roc-7.0.2 25385", "7.0.2"],
  ])("reads the release of the ROCm in %s", async (folder, bin, tag, rocmVersion) => {
    write("sdk/.info/version", "6.4.1-83\n");
    program(`${bin}/clang`, `AMD clang version 19.0.0git (llvm-project${tag} abc)`);
    expect((await find(folder)).made).toMatchObject([
      { vendor: "rocm", rocmVersion, name: `ROCm ${rocmVersion}`, llvmMajor: 19, tools: ["clang"], canReduce: false },
    ]);
  });

  test("a ROCm compiles with its own headers", async () => {
    write("rocm-7.1.0/llvm/bin/clang", `#!/bin/sh\nexec ${installed.at(-1).folder}/clang "$@"\n`);
    write("rocm-7.1.0/include/hip/hip_runtime.h", "#error from this ROCm");
    const [rocm] = (await find("rocm-7.1.0")).made;
    const { commandLine, output } = await compile(
      rocm,
      compilationOf("clang", textFile("k.hip", "#include <hip/hip_runtime.h>")),
      { hidden: [] },
    );
    expect(commandLine).not.toContain("-nogpuinc");
    expect(output).toContain("from this ROCm");
  });

  test("says why a folder gave nothing, and goes on", async () => {
    write("empty/README", "");
    program("other/llc", "something else");
    write("broken/llc", "#!/no/such/interpreter\n");
    const { all, problems } = await find("missing", "empty", "other", "broken");
    expect(all).toEqual(expect.arrayContaining(installed));
    expect(problems).toEqual(
      [/missing does not exist/, /empty has no llc/, /other .* names no LLVM version/, /broken cannot be used/].map(
        (words) => expect.stringMatching(words),
      ),
    );
  });
});
