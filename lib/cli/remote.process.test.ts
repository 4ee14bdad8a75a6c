import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "@/lib/package-root";
import { crashLog } from "@/lib/testing/crash-log";
import { freePort } from "@/lib/testing/free-port";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import { runCli, startTracker, type Tracker } from "@/lib/testing/tracker";

const CLANG = "clang-19";
const hasClang = spawnSync(CLANG, ["--version"]).status === 0;
const folder = makeTemporaryFolder();
let tracker: Tracker;
let env: Record<string, string>;

const icebox = (args: string[], stdin?: string, more: object = {}) => runCli(args, { ...env, ...more }, stdin);
const json = async (...args: string[]) => JSON.parse((await icebox([...args, "--json"])).stdout);
const numberIn = (stderr: string) => /Filed #(\d+)/.exec(stderr)?.[1] ?? stderr;

function saved(name: string, content: string) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** A command that prints a log and fails. */
function failing(name: string, log: string) {
  return [
    "--",
    process.execPath,
    saved(`${name}.cjs`, `console.error(${JSON.stringify(log)}); process.exitCode = 70;`),
  ];
}

function api(method: string, address: string, body: object) {
  const headers = { authorization: `Bearer ${env.ICEBOX_TOKEN}` };
  return fetch(`${tracker.url}/api/v1${address}`, { method, headers, body: JSON.stringify(body) }).then((answer) =>
    answer.json(),
  );
}

beforeAll(async () => {
  tracker = await startTracker();
  await tracker.cli(["user", "add", "root", "--role", "admin"]);
  env = {
    ICEBOX_URL: tracker.url,
    ICEBOX_TOKEN: (await tracker.cli(["token", "create", "root"])).stdout.trim(),
    TMPDIR: folder,
  };
});

afterAll(async () => {
  await tracker?.stop();
  removeFolder(folder);
});

describe("report", () => {
  test("files a real crash of clang once, with its files private", async ({ skip }) => {
    if (!hasClang) console.warn(`Skipped the report of a real crash: ${CLANG} is not installed.`);
    skip(!hasClang, `${CLANG} is not installed`);
    const source = saved("sine.hip", "__attribute__((global)) void sine(double *x) { *x = __builtin_sin(*x); }\n");
    const flags = "-x hip --cuda-device-only -nogpulib -nogpuinc --offload-arch=gfx942 -O3 -S -o -".split(" ");
    const runs = await Promise.all([1, 2].map(() => icebox(["report", "--yes", "--", CLANG, ...flags, source])));
    for (const run of runs) expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("PLEASE ATTACH") });
    const { items } = await json("search", "fsin");
    expect(items).toHaveLength(1);
    expect(await json("view", String(items[0].number))).toMatchObject({
      title: expect.stringContaining("Cannot select fsin"),
      facts: { targets: ["gfx942"], llvmMajor: 19, kind: "fatal-error" },
      attachments: [
        { name: expect.stringMatching(/^sine.*\.hip$/), private: true },
        { name: expect.stringMatching(/^sine.*\.sh$/), private: true },
      ],
    });
  });

  test("asks first, and says when the crash is fixed in a later release", async () => {
    const command = ["report", ...failing("spill", crashLog())];
    const declined = await icebox(command);
    expect([declined.code, (await json("search", "spill")).total]).toEqual([70, 0]);
    expect(declined.stderr).toContain("  | LLVM ERROR: no lane left for the spill");
    const number = numberIn((await icebox(command, "y\n")).stderr);
    await api("PATCH", `/issues/${number}`, { stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
    for (const args of [command, ["report", "--yes", ...command.slice(1)]]) {
      const { stderr } = await icebox(args, "n\n");
      expect(stderr).toContain(`#${number}`);
      expect(stderr).toContain("This is fixed in ROCm 7.0.1. You have ROCm 6.4.1");
    }
  });

  test("a confidential report is offered as a sighting only on a confidential issue", async () => {
    const log = crashLog({ message: "the wave forgot its mask", frame: "llvm::SIWholeQuadMode::lower" });
    const command = ["report", "--confidential", ...failing("wave", log)];
    await api("POST", "/issues", { title: "In public", body: log });
    expect((await icebox(command, "y\n")).stderr).toMatch(/The same crash.*Send it\?.*Filed #/s);
    expect((await icebox(command, "y\n")).stderr).toMatch(/Add a sighting.*This crash is known/s);
  });

  test("a yes to a sighting sends no files, even if the tracker files an issue", async () => {
    const body = crashLog({ message: "the clause has no end", frame: "llvm::SIFormMemoryClauses::run" });
    const original = await api("POST", "/issues", { title: "Hidden", body: "No log.", confidential: true });
    const duplicate = await api("POST", "/issues", { title: "Shown", body });
    await api("PATCH", `/issues/${duplicate.number}`, { duplicateOf: original.number });
    const options = ["--confidential", "--attach", saved("kernel.ll", "; ours")];
    const { stderr } = await icebox(["report", ...options, ...failing("clause", body)], "y\n");
    expect(stderr).toContain("Add a sighting");
    expect((await json("view", numberIn(stderr))).attachments).toEqual([]);
  });

  test("finds the crash in a long log, and takes no old file that the log names", async () => {
    const noise = "[ 12%] Building CXX object kernel.o\n".repeat(4000);
    const log = `${noise}${crashLog({ message: "the bundle lost its header" })}clang: note: diagnostic msg: ${packageRoot()}/package.json\n${noise}`;
    const { stderr } = await icebox(["report", "--yes", "--public-files", ...failing("long", log)]);
    expect(await json("view", numberIn(stderr))).toMatchObject({
      facts: { message: "the bundle lost its header" },
      attachments: [{ name: "build.log", private: false }],
    });
  });

  test("reports a compiler that dies without a word", async () => {
    const { code, stderr } = await icebox(["report", "--yes", "--", "sh", "-c", "ulimit -c 0; kill -SEGV $$"]);
    expect([code, (await json("view", numberIn(stderr))).facts.kind]).toEqual([139, "signal"]);
  });

  test("passes arguments and output on untouched", async () => {
    expect(await icebox(["report", "echo", "--yes", "$HOME; *"])).toEqual({
      code: 0,
      stdout: "--yes $HOME; *\n",
      stderr: "",
    });
  });

  test.each([
    [70, "no compiler crashed", failing("typo", "a.hip:1:10: fatal error: 'x.h' file not found\n1 error generated.")],
    [127, "Cannot run", ["--", path.join(folder, "missing")]],
    [125, "Cannot read", ["--attach", folder, ...failing("attach", crashLog())]],
  ])("exits with %i: %s", async (code, message, args) => {
    expect(await icebox(["report", "--yes", ...args])).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("search and view", () => {
  test("no control character reaches the terminal, and JSON keeps the text", async () => {
    const body = "\u001b]0;title\u0007\u001b[2J\u009b31m \u202eover\rwritten";
    const { number } = await api("POST", "/issues", { title: "Escapes \u202e", body });
    await api("POST", `/issues/${number}/comments`, { body });
    const printed = await Promise.all(
      [
        ["view", `#${number}`],
        ["view", `${number}`, "--json"],
        ["search", "escapes"],
      ].map((args) => icebox(args)),
    );
    for (const { stdout } of printed) {
      expect(stdout).toContain("Escapes");
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }
    expect(JSON.parse(printed[1]?.stdout ?? "")).toMatchObject({ body, comments: [{ body }] });
  });

  describe("a query as the shell passes it on", () => {
    beforeAll(async () => {
      await api("POST", "/issues", { title: "Quokka eats leaves", body: "", labels: ["good first issue"] });
      await api("POST", "/issues", { title: "Leaves: the first issue that quokka eats", body: "", labels: ["good"] });
    });

    test.each([
      [["label:good first issue"], ["Quokka"]],
      [["is:open", "label:good first issue"], ["Quokka"]],
      [["label:good,good first issue"], ["Leaves:", "Quokka"]],
      [["quokka", "-label:good first issue"], ["Leaves:"]],
      [["is:open", "eats leaves"], ["Quokka"]],
      [['label:"good first issue" quokka'], ["Quokka"]],
      [["is:open quokka"], ["Leaves:", "Quokka"]],
      [
        ["is:open quokka", "leaves"],
        ["Leaves:", "Quokka"],
      ],
      [["label:good quokka"], ["Leaves:"]],
      [["leaves quokka"], ["Leaves:", "Quokka"]],
    ])("%j finds %j", async (words, found) => {
      const { items } = JSON.parse((await icebox(["search", "--json", "--", ...words])).stdout);
      expect(items.map(({ title }) => title.split(" ")[0]).sort()).toEqual(found);
    });
  });

  test("each kind of failure has its exit code", async () => {
    const runs = await Promise.all([
      icebox(["search", "traget:gfx942"]),
      icebox(["view", "999"]),
      icebox(["view", "1"], "", { ICEBOX_TOKEN: "wrong" }),
      icebox(["view", "1"], "", { ICEBOX_URL: `http://127.0.0.1:${await freePort()}` }),
    ]);
    expect(runs.map(({ code, stdout }) => [code, stdout])).toEqual([1, 3, 4, 5].map((code) => [code, ""]));
  });
});

test.each([
  [["search", "anything"], 0, "No issue matches."],
  [["view", "999"], 3, "icebox: "],
  [["report", ...failing("job", crashLog())], 70, "This would go to"],
  [["analyze"], 0, ""],
])("%j ignores the settings of another program", async (args, code, said) => {
  const others = { DATABASE_URL: "sqlite:///db.sqlite3", PORT: "tcp://db:5432" };
  expect(await icebox(args, "", others)).toMatchObject({ code, stderr: expect.stringContaining(said) });
});
