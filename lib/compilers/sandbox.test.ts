import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterAll, describe, expect, test, vi } from "vitest";
import { compile } from "./compile";
import { caseFile, compilationOf, textFile } from "./fixtures";
import { runSandboxed } from "./sandbox";
import { explainSandboxFailure } from "./sandbox-error";
import { compilersForTests } from "./testing";

const { toolchains, skipReason } = await compilersForTests("the sandbox");
const newest = toolchains.at(-1);
const MIB = 1024 * 1024;

// Open to all, so that only the sandbox keeps a compiler out.
const folder = mkdtempSync(join(tmpdir(), "icebox-sandbox-"));
chmodSync(folder, 0o755);
const secret = join(folder, "secret.h");
writeFileSync(secret, "#error swordfish\n");
afterAll(() => rmSync(folder, { recursive: true }));

const run = (line, file, caps = {}) => compile(newest, compilationOf(line, file), { hidden: [], caps });
/** Stands for a compiler that a reproducer has taken over. */
const shell = (script, options = {}, installation = null) =>
  runSandboxed({ installation, argv: ["bash", "-c", script] }, { hidden: [], ...options });
const assembly = (text) => textFile("k.ll", `module asm "${text}"\n`);
const ENDLESS = textFile("k.hip", "constexpr int f() { for (;;); return 0; } constexpr int i = f();");
const NO_LIMIT = "clang -fconstexpr-steps=2000000000";

function isRunning(marker) {
  return readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(marker);
    } catch {
      return false;
    }
  });
}

describe.skipIf(skipReason)("a reproducer", () => {
  test.each([
    ["#include", "clang", textFile("k.hip", `#include "${secret}"`), /file not found/],
    [
      "#embed",
      "clang",
      textFile("k.hip", `char c[] = {\n#embed "${secret}"\n};`),
      /file not found|invalid preprocessing/,
    ],
    [".incbin", "llc -filetype=obj", assembly(`.incbin \\22${secret}\\22`), /Could not find incbin file/],
  ])("cannot read a file outside its job with %s", async (_, line, file, complaint) => {
    const { outcome, output } = await run(line, file);
    expect(output).toMatch(complaint);
    expect(output).not.toContain("swordfish");
    expect(outcome).toBe("rejected-input");
  });

  test("could read it without the sandbox", () => {
    const { stderr } = spawnSync(`${newest.folder}/clang`, ["-fsyntax-only", "-xc", "-"], {
      input: `#include "${secret}"`,
    });
    expect(`${stderr}`).toContain("swordfish");
  });

  test("sees only the compiler's parts of its prefix, and nothing hidden among them", async () => {
    const paths = ["bin/llc", "bin/notes", "lib/notes", ".env", "lib/clang/a.h", "lib/clang/.env", "lib/clang/data/db"];
    for (const path of paths) {
      mkdirSync(join(folder, path, ".."), { recursive: true });
      writeFileSync(join(folder, path), `${path}\n`);
    }
    const hidden = [folder, join(folder, "lib/clang/.env"), join(folder, "lib/clang/data")];
    const { output } = await shell(
      `cd ${folder}; cat ${paths.join(" ")} 2>/dev/null`,
      { hidden },
      { folder: join(folder, "bin") },
    );
    expect(output).toBe("bin/llc\nlib/clang/a.h\n");
  });

  test("does not see a hidden folder of the system", async () => {
    expect((await shell("ls /usr/include")).output).not.toBe("");
    expect((await shell("ls /usr/include", { hidden: ["/usr/include"] })).output).toBe("");
  });

  test("can write only to /tmp", async () => {
    const { output } = await shell(
      "for d in / /job /usr/lib /dev /dev/shm /tmp; do touch $d/x 2>/dev/null && echo $d; done",
    );
    expect(output).toBe("/tmp\n");
  });

  test("cannot see the environment", async () => {
    vi.stubEnv("ICEBOX_TEST_SECRET", "swordfish");
    const { output } = await shell("cat /proc/[0-9]*/environ").finally(() => vi.unstubAllEnvs());
    expect(output).toContain("PATH=");
    expect(output).not.toContain("swordfish");
  });

  test("cannot reach a loopback port", async () => {
    const server = createServer((socket) => socket.end("swordfish\n")).listen(0, "127.0.0.1");
    await once(server, "listening");
    const script = `cat </dev/tcp/127.0.0.1/${server.address().port}`;
    const [outside] = await once(spawn("bash", ["-c", script]).stdout, "data");
    const { output } = await shell(script).finally(() => server.close());
    expect(`${outside}`).toBe("swordfish\n");
    expect(output).toContain("Connection refused");
  });

  test("cannot load a plugin", async () => {
    const source =
      'long write(int, const void *, long); __attribute__((constructor)) void f(void) { write(2, "loaded\\n", 7); }';
    const path = join(folder, "plugin.so");
    spawnSync(`${newest.folder}/clang`, ["-shared", "-fPIC", "-nostdlib", "-xc", "-", "-o", path], { input: source });
    const files = [{ name: "plugin.so", bytes: readFileSync(path) }, textFile("flags", "-load=./plugin.so")];
    const unfiltered = { installation: newest, argv: [`${newest.folder}/llc`, "@flags", "--version"], files };
    expect((await runSandboxed(unfiltered, { hidden: [] })).output).toContain("loaded");

    for (const [line, name] of [
      ["llc -load ./plugin.so --load-pass-plugin=./plugin.so @flags", "scale.ll"],
      [
        "clang -fplugin=./plugin.so -fpass-plugin=./plugin.so -Xclang -load -Xclang ./plugin.so -mllvm -load=./plugin.so",
        "saxpy.hip",
      ],
    ]) {
      const { outcome, output } = await compile(newest, compilationOf(line, caseFile(name), "gfx90a", files), {
        hidden: [],
      });
      expect([outcome, output]).toEqual(["ok", ""]);
    }
  });

  const BIG_OBJECT = assembly(".fill 4000000, 1, 1");
  test.each([
    ["time cap", NO_LIMIT, ENDLESS, { wallSeconds: 0.5 }],
    ["CPU time cap", NO_LIMIT, ENDLESS, { cpuSeconds: 1 }],
    [
      "memory cap",
      NO_LIMIT,
      textFile("k.hip", "struct S { int a[40000000]; constexpr S() : a() { a[39999999] = 1; } }; constexpr S s;"),
      { memoryBytes: 700 * MIB },
    ],
    ["file size cap", "llc -filetype=obj", BIG_OBJECT, { fileBytes: MIB }],
    ["disk cap", "llc -filetype=obj", BIG_OBJECT, { diskBytes: MIB }],
    ["output cap", "llc -print-after-all", caseFile("scale.ll"), { outputBytes: 4096 }],
  ])("is stopped at the %s", async (cap, line, file, caps) => {
    const { outcome, summary, output } = await run(line, file, caps);
    expect(summary, output).toContain(`Stopped at the ${cap}`);
    expect(outcome).toBe("timeout");
    expect(output.length).toBeLessThan((caps.outputBytes ?? MIB) + 100);
  });

  test("ends with all its processes when aborted", async () => {
    const marker = `${process.pid}.25`;
    const stop = new AbortController();
    const running = shell(`sleep ${marker} & sleep ${marker}`, { signal: stop.signal });
    await vi.waitUntil(() => isRunning(`sleep\0${marker}`), 20_000);
    stop.abort();
    await expect(running).rejects.toThrow("aborted");
    await vi.waitUntil(() => !isRunning(`sleep\0${marker}`), 20_000);
  });

  test("ends when it is stopped while still being set up", async () => {
    const marker = `${process.pid}.75`;
    for (let milliseconds = 0; milliseconds < 20; milliseconds++) {
      const { cap } = await shell(`sleep ${marker}`, { caps: { wallSeconds: milliseconds / 1000 } });
      expect(cap).toBe("wallSeconds");
    }
    expect(isRunning(`sleep\0${marker}`)).toBe(false);
  });

  const users = process.getuid() === 0 ? [0, 54321] : [process.getuid()];
  describe.each(users)("under a worker with uid %i", (uid) => {
    async function startWorker(script) {
      const outfile = join(folder, "worker.mjs");
      const contents = `import { runSandboxed } from "./sandbox";
        const job = { installation: null, argv: ["sh", "-c", process.argv[2]] };
        console.log((await runSandboxed(job, { hidden: [], caps: { processes: 8 } })).output);`;
      const resolveDir = fileURLToPath(new URL(".", import.meta.url));
      await build({ stdin: { contents, resolveDir }, bundle: true, platform: "node", format: "esm", outfile });
      // Root's own Node may be in a folder that is closed to others, so the worker changes user once it runs.
      const change = `data:text/javascript,if (process.getuid() !== ${uid}) { process.setgid(${uid}); process.setuid(${uid}); }`;
      return spawn(process.execPath, ["--import", change, outfile, script], { cwd: folder });
    }

    test("is held to its process cap, at low priority", async () => {
      const worker = await startWorker("nice; for i in $(seq 20); do sleep 5 & echo started; done");
      const output = (await worker.stdout.toArray()).join("");
      expect(output).toMatch(/^19\nstarted/);
      expect(output.match(/started/g).length).toBeLessThan(8);
    });

    test("dies when the worker is killed", async () => {
      const marker = `${process.pid}.5`;
      const worker = await startWorker(`sleep ${marker}`);
      await vi.waitUntil(() => isRunning(`sleep\0${marker}`), 20_000);
      worker.kill("SIGKILL");
      await vi.waitUntil(() => !isRunning(`sleep\0${marker}`), 20_000);
      expect(isRunning(`sleep\0${marker}`)).toBe(false);
    });
  });
});

test.each([
  ["bwrap is not on PATH", "apt install bubblewrap"],
  ["bwrap: Unknown option --disable-userns", "too old"],
  ["bwrap: No permissions to create new namespace", "user namespaces"],
  ["bwrap: setting up uid map: Permission denied", "AppArmor"],
])("explains %s", (detail, advice) => {
  expect(explainSandboxFailure(detail)).toContain(advice);
});
