import { execFileSync } from "node:child_process";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { deleteAttachment, updateAttachment } from "@/lib/attachments/change-attachment";
import { getAttachment, listAttachments } from "@/lib/attachments/get-attachments";
import { readAttachment } from "@/lib/attachments/read-attachment";
import { addComment } from "@/lib/comments/add-comment";
import { compilersForTests } from "@/lib/compilers/testing";
import { db } from "@/lib/db/client";
import { getIssueList } from "@/lib/issues/get-issue-list";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { updateIssue } from "@/lib/issues/update-issue";
import { setCommentHidden } from "@/lib/moderation/hide-comment";
import { findSightings } from "@/lib/sightings/get-sightings";
import { reproducer } from "@/lib/testing/reproducer";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { suggestForText } from "@/lib/testing/suggest-for-text";
import { tablesHolding } from "@/lib/testing/tables-holding";
import { deleteRun } from "./delete-run";
import { getRun, getRunOutput, listRuns } from "./get-runs";
import { planRun } from "./plan-run";
import { cancelReduction, startReduction } from "./reductions";
import { listReproducers } from "./reproducers";
import { startRun } from "./start-run";
import { claimJob, failJob } from "./worker/leases";
import { performJob } from "./worker/perform-job";
import { dropStrandedJobs, needsMetBy, register } from "./worker/registration";

const installed = await compilersForTests("runs and reductions");
const [old, latest] = [19, 22].map((major) => installed.toolchains.find(({ llvmMajor }) => llvmMajor === major));
const BOTH = [old, latest];
if (!installed.skipReason && BOTH.includes(undefined))
  process.stderr.write("Skipped the tests of runs and reductions. They need LLVM and clang 19 and 22.\n");

/** It fails on 19 and compiles on 22. */
const FENCE = { name: "fence-publish.ll", targets: ["sm_70"] };
const SWAP = { name: "permlane-swap.ll", targets: ["gfx90a"] };
/** It compiles on both, which takes a sixth of the time of a crash. */
const CLEAN = { name: "scale.ll", targets: ["gfx90a"] };
const SWAP_DUMP = "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.permlanex16";
const NEVER = new AbortController().signal;

useTestTracker({ isPublic: true });
let [maintainer, reporter, stranger] = [];
beforeAll(async () => {
  [maintainer, reporter, stranger] = await Promise.all(
    ["maintainer", "reporter", "reporter"].map((role) => seedPerson(role)),
  );
});

const offer = (toolchains) => register({ toolchains, problems: [] });
const search = async (viewer, query) => (await getIssueList(viewer, query)).items.map(({ number }) => number);
const sightings = async (viewer, number) =>
  (await findSightings(viewer, number, { limit: 100 })).items
    .filter(({ source }) => source === "run")
    .map(({ outcome, target, llvmMajor }) => `${outcome} ${target} ${llvmMajor}`)
    .sort();

async function workOff(toolchains = BOTH) {
  for (let job = await claimJob(needsMetBy(toolchains)); job; job = await claimJob(needsMetBy(toolchains)))
    await performJob(job, toolchains, NEVER);
}

async function seed({ name, body = "", content = reproducer(name), isPrivate = false }) {
  const number = await seedIssue(reporter, { body });
  const { id: attachmentId } = await seedFile(reporter, number, content, { name, private: isPrivate });
  await readAttachment(attachmentId);
  return { number, attachmentId };
}

async function start(options) {
  const { number, attachmentId } = await seed(options);
  return { number, attachmentId, id: await startRun(maintainer, number, { attachmentId, targets: options.targets }) };
}

async function run(options) {
  const started = await start(options);
  await workOff();
  return { ...started, ...(await getRun(maintainer, started.id)) };
}

const outcomes = ({ results }) => results.map(({ outcome }) => outcome);
const verdicts = ({ results }) => results.map(({ verdict }) => verdict);

test("with no worker, no sandbox or no compiler, a run says what to do", async () => {
  await expect(start(SWAP)).rejects.toThrow("icebox worker");
  await register({ toolchains: [], problems: ["Install bubblewrap."] });
  await expect(start(SWAP)).rejects.toThrow("Install bubblewrap.");
  await offer([]);
  await expect(start(SWAP)).rejects.toThrow("apt install llvm");
});

describe.skipIf(BOTH.includes(undefined))("on two versions", () => {
  beforeAll(() => offer(BOTH));

  test("results enter the table once, with the first fixed version", async () => {
    const { id, number, attachmentId } = await start(FENCE);
    expect(await getRun(reporter, id)).toMatchObject({ state: "queued", results: [] });
    await workOff([latest]);
    expect(await getRun(reporter, id)).toMatchObject({ state: "running", results: [{ verdict: "inconclusive" }] });
    await startRun(maintainer, number, { attachmentId, targets: FENCE.targets });
    await workOff();
    expect(await getRun(null, id)).toMatchObject({ state: "done", worksNow: true });
    expect(await sightings(null, number)).toEqual(["fails sm_70 19", "works sm_70 22"]);
    expect((await getIssuePage(null, number)).reproduction.summary).toEqual([
      "sm_70: fails on LLVM 19, first fixed LLVM 22",
    ]);
    expect(await search(null, "target:sm_70 llvm:19")).toContain(number);
  });

  test("another failure than the report's is no sighting and no signature, until the report is about it", async () => {
    const result = await run({ ...SWAP, body: "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.sudot4" });
    expect(verdicts(result)).toEqual(["different-failure", "different-failure"]);
    expect(await sightings(maintainer, result.number)).toEqual([]);
    expect(await search(null, `signature:${result.results[0].signature}`)).not.toContain(result.number);
    await updateIssue(reporter, result.number, { body: SWAP_DUMP });
    expect(verdicts(await getRun(null, result.id))).toEqual(["fails", "fails"]);
    expect(await sightings(null, result.number)).toHaveLength(2);
  });

  test("an issue learns how other versions word its crash, and forgets it with the run", async () => {
    const first = await run({ name: "alloca-generic.ll", targets: ["gfx90a"] });
    const [onOld, onLatest] = await Promise.all(first.results.map(({ id }) => getRunOutput(null, first.id, id)));
    const { id, number } = await run({ name: "alloca-generic.ll", targets: ["gfx90a"], body: onOld.output });
    const holders = () => search(null, `signature:${onLatest.signature}`);
    expect(onLatest.signature).not.toBe(onOld.signature);
    expect(await holders()).toContain(number);
    const other = await seedIssue(reporter, { body: onLatest.output });
    await updateIssue(maintainer, other, { state: "closed", stateReason: "fixed", fixedIn: { llvm: "18" } });
    await updateIssue(reporter, number, { title: "Read again" });
    expect((await getIssuePage(null, number)).issue.regressionOf).toBeNull();
    await deleteRun(maintainer, id);
    expect(await holders()).not.toContain(number);
    expect(await sightings(null, number)).toEqual([]);
  });

  test("a new toolchain runs open issues again, and those that work are listed", async () => {
    await offer([old]);
    const [open, closed, broken] = [await run(FENCE), await run(FENCE), await run(SWAP)];
    await updateIssue(maintainer, closed.number, { state: "closed", stateReason: "wont-fix" });
    expect(await search(null, "is:works-now")).not.toContain(open.number);
    await offer(BOTH);
    await offer(BOTH);
    await workOff();
    expect(outcomes(await getRun(null, open.id))).toEqual(["fails", "ok"]);
    expect(outcomes(await getRun(null, closed.id))).toEqual(["fails"]);
    const listed = await search(null, "is:open is:works-now");
    expect([open, closed, broken].map(({ number }) => listed.includes(number))).toEqual([true, false, false]);

    await updateIssue(maintainer, closed.number, { state: "open" });
    await offer(BOTH);
    expect((await getRun(null, closed.id)).state).toBe("done");
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 600_000);
    await offer(BOTH).finally(() => later.mockRestore());
    await workOff();
    expect(outcomes(await getRun(null, closed.id))).toEqual(["fails", "ok"]);
  });

  test("only maintainers start, reduce, cancel and delete", async () => {
    const { id, number, attachmentId } = await run(CLEAN);
    const calls = [
      () => startRun(reporter, number, { attachmentId }),
      () => planRun(reporter, number, { attachmentId }),
      () => listReproducers(reporter, number),
      ...[startReduction, cancelReduction, deleteRun].map((act) => () => act(reporter, id)),
    ];
    for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "forbidden" });
    await expect(startRun(maintainer, await seedIssue(reporter), { attachmentId })).rejects.toMatchObject({
      code: "not-found",
    });
  });

  test("the command comes from the dump, and what is dropped is told", async () => {
    const body = `${SWAP_DUMP}\nStack dump:\n0.\tProgram arguments: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908:xnack+ -O1 -load=mine.so /home/dev/a.ll`;
    const { number, attachmentId } = await seed({ ...SWAP, body });
    expect(await planRun(maintainer, number, { attachmentId })).toMatchObject({
      tool: "llc",
      args: expect.arrayContaining(["-mcpu={target}", "-O1", "{file}"]),
      targets: ["gfx908:xnack+"],
      dropped: [{ argument: "-load=mine.so" }],
    });
    const command = "llc-19 -mtriple=amdgcn -mcpu=gfx1030 -load=evil.so swap.ll";
    expect(await planRun(maintainer, number, { attachmentId, command })).toMatchObject({
      targets: ["gfx1030"],
      dropped: [{ argument: "-load=evil.so" }],
    });
    const { targets } = await planRun(maintainer, number, { attachmentId, targets: "MI300X, GFX90a:xnack+ gfx942" });
    expect(targets).toEqual(["gfx942", "gfx90a:xnack+"]);
    await expect(planRun(maintainer, number, { attachmentId, targets: ["-load=x"] })).rejects.toThrow(
      "not a GPU target",
    );
  });

  test("a file in an archive finds its header and its crash script, and bitcode survives packing", async () => {
    const archive = pack();
    archive.entry({ name: "src/wave.hip" }, '#include "detail/body.h"\n');
    archive.entry({ name: "src/detail/body.h" }, reproducer("wave.hip"));
    archive.entry({ name: "wave-gfx1100-e62822.hip" }, reproducer("wave-gfx1100-e62822.hip"));
    archive.entry({ name: "wave-gfx1100-e62822.sh" }, reproducer("wave-gfx1100-e62822.sh"));
    const bitcode = execFileSync(path.join(old.folder, "opt"), ["-f"], { input: reproducer(SWAP.name) });
    archive.entry({ name: "swap.bc" }, bitcode);
    archive.finalize();
    const number = await seedIssue(reporter);
    const { id: attachmentId } = await seedFile(reporter, number, gzipSync(await buffer(archive)), {
      name: "all.tar.gz",
    });
    await readAttachment(attachmentId);
    expect((await listReproducers(maintainer, number)).map(({ path }) => path)).toEqual(
      expect.arrayContaining(["all.tar.gz/src/wave.hip", "all.tar.gz/swap.bc"]),
    );
    await expect(startRun(maintainer, number, { attachmentId })).rejects.toThrow("all.tar.gz/src/wave.hip");
    await startRun(maintainer, number, { attachmentId, path: "src/wave.hip", targets: ["gfx90a"] });
    await startRun(maintainer, number, { attachmentId, path: "all.tar.gz/swap.bc", targets: ["gfx90a"] });
    await startRun(maintainer, number, { attachmentId, path: "wave-gfx1100-e62822.hip" });
    await workOff();
    const runs = await listRuns(null, number);
    expect(runs.flatMap(outcomes)).toEqual(Array(6).fill("fails"));
    expect(runs[2]).toMatchObject({ targets: ["gfx1100"], args: expect.arrayContaining(["-Os"]) });
  });

  test("of several crash scripts of one name, a file takes its own, packed or not", async () => {
    const source = reproducer("wave.hip");
    const script = (target) => reproducer("wave-gfx1100-e62822.sh").replaceAll("gfx1100", target);
    const number = await seedIssue(reporter);
    const attach = async (name, content) => (await seedFile(reporter, number, content, { name })).id;
    const targetOf = async (attachmentId, path) =>
      (await planRun(maintainer, number, { attachmentId, path })).targets[0];

    const archive = pack();
    for (const folder of ["gfx908", "gfx942", "alone"]) archive.entry({ name: `${folder}/kernel.hip` }, source);
    for (const target of ["gfx908", "gfx942"]) archive.entry({ name: `${target}/kernel.sh` }, script(target));
    archive.entry({ name: "src/apart.hip" }, source);
    archive.entry({ name: "scripts/apart.sh" }, script("gfx1030"));
    archive.finalize();
    const packed = await attach("all.tar", await buffer(archive));
    const paths = ["gfx908/kernel.hip", "gfx942/kernel.hip", "alone/kernel.hip", "src/apart.hip"];
    const targets = await Promise.all(paths.map((path) => targetOf(packed, path)));
    expect.soft(targets).toEqual(["gfx908", "gfx942", "gfx90a", "gfx1030"]);

    const file = await attach("kernel.hip", source);
    await attach("kernel.sh.gz", gzipSync(script("gfx906")));
    expect.soft(await targetOf(file)).toBe("gfx906");
    const later = [await attach("kernel.hip", source), await attach("kernel.sh", script("gfx1101"))];
    const comment = await addComment(reporter, number, { body: "Once more." });
    await db().attachment.updateMany({ where: { id: { in: later } }, data: { commentId: comment.id } });
    expect([await targetOf(file), await targetOf(later[0])]).toEqual(["gfx906", "gfx1101"]);
    await attach("kernel.sh.gz", gzipSync(script("gfx906")).subarray(0, 200));
    await expect(targetOf(file)).resolves.not.toBe("gfx906");
  });

  test("an intrinsic that a version lacks makes its result inconclusive", async () => {
    const content = reproducer(SWAP.name).replaceAll("amdgcn.permlanex16", "future");
    const [result] = (await run({ ...SWAP, content })).results;
    expect(result).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("does not know llvm.future"),
    });
  });

  test("a file as Windows saves it runs like a clean one", async () => {
    const content = Buffer.from(`\ufeff${reproducer(FENCE.name).replaceAll("\n", "\r\n")}`, "utf16le");
    expect(outcomes(await run({ ...FENCE, name: "Fence.LL.txt", content }))).toEqual(["fails", "ok"]);
  });

  test("a run of a fenced block lasts as long as the block", async () => {
    const fenced = `\`\`\`llvm\n${reproducer(FENCE.name)}\`\`\``;
    const number = await seedIssue(reporter, { body: `${fenced}\n\n\`\`\`\nllc a.ll\n\`\`\`` });
    const comment = await addComment(stranger, number, { body: `\`\`\`\n${reproducer(SWAP.name)}\`\`\`` });
    const blocks = await listReproducers(maintainer, number);
    expect(blocks.map(({ commentId }) => commentId)).toEqual([null, comment.id]);
    await startRun(maintainer, number, { block: blocks[0].block, targets: FENCE.targets });
    await startRun(maintainer, number, { block: blocks[1].block, targets: SWAP.targets });
    await workOff();
    await updateIssue(reporter, number, { body: `Reworded.\n\n${fenced}` });
    expect((await listRuns(null, number)).map(outcomes)).toEqual([
      ["fails", "ok"],
      ["fails", "fails"],
    ]);
    await setCommentHidden(maintainer, number, comment.id, true);
    expect(await listRuns(null, number)).toHaveLength(1);
    await updateIssue(reporter, number, { body: "Gone." });
    expect(await listRuns(maintainer, number)).toEqual([]);
    expect(await sightings(maintainer, number)).toEqual([]);
  });

  test("what was reduced from a block is public only while its run ties it to the block", async () => {
    const body = `\`\`\`llvm\n${reproducer(FENCE.name)}\`\`\``;
    const number = await seedIssue(reporter, { body });
    const [{ block }] = await listReproducers(maintainer, number);
    const id = await startRun(maintainer, number, { block, targets: FENCE.targets });
    await workOff([old]);
    await startReduction(maintainer, id);
    await workOff([old]);
    const shown = async () => (await listAttachments(null, number)).length;
    expect(await shown()).toBe(1);
    const { attachmentId } = (await getRun(null, id)).reduction;
    await startReduction(maintainer, id);
    expect.soft(await shown(), "reduced again").toBe(0);
    await updateIssue(reporter, number, { body: "Gone." });

    // The file is tied to further runs directly, since a reduction takes seconds.
    const withdrawals = {
      "edited out of the report": () => updateIssue(reporter, number, { body: "Gone." }),
      "its run deleted": (runId) => deleteRun(maintainer, runId),
    };
    for (const [how, withdraw] of Object.entries(withdrawals)) {
      await updateIssue(reporter, number, { body });
      await updateAttachment(reporter, attachmentId, { private: false });
      const runId = await startRun(maintainer, number, { block, targets: FENCE.targets });
      const { id: resultId } = await db().runResult.findFirstOrThrow({ where: { runId } });
      await db().reduction.create({ data: { runId, resultId, attachmentId, starterId: maintainer.id } });
      await withdraw(runId);
      expect.soft(await shown(), how).toBe(0);
    }
  });

  test("all that comes from a file is as private as the file, and goes with it", async () => {
    const content = reproducer(FENCE.name).replace("@publish", "@unreleased_kernel");
    const { id, number, attachmentId, results } = await run({ ...FENCE, content, isPrivate: true });
    const { output, signature } = await getRunOutput(reporter, id, results[0].id);
    expect(output).toContain("unreleased_kernel");
    await startReduction(maintainer, id);
    await workOff();
    const reduced = (await getRun(reporter, id)).reduction.attachmentId;

    const seenBy = async (viewer) => ({
      run: await getRunOutput(viewer, id, results[0].id).then(Boolean, () => false),
      listed: (await listRuns(viewer, number)).length > 0,
      onPage: (await getIssuePage(viewer, number)).runs.length > 0,
      sightings: (await sightings(viewer, number)).length > 0,
      byTarget: (await search(viewer, "target:sm_70")).includes(number),
      worksNow: (await search(viewer, "is:works-now")).includes(number),
      bySignature: (await search(viewer, `signature:${signature}`)).includes(number),
      suggested: JSON.stringify(await suggestForText(viewer, output)).includes(`"number":${number},`),
    });
    const expectHidden = async () => {
      for (const viewer of [stranger, null]) {
        expect(Object.entries(await seenBy(viewer)).filter(([, isSeen]) => isSeen)).toEqual([]);
        expect(await listAttachments(viewer, number)).toEqual([]);
      }
    };
    await expectHidden();
    await updateAttachment(reporter, attachmentId, { private: false });
    expect(Object.entries(await seenBy(stranger)).filter(([, isSeen]) => !isSeen)).toEqual([]);
    await updateAttachment(reporter, reduced, { private: false });
    await updateAttachment(reporter, attachmentId, { private: true });
    await expectHidden();

    for (const file of [attachmentId, reduced]) await updateAttachment(reporter, file, { private: false });
    await deleteAttachment(reporter, attachmentId);
    expect(await listAttachments(stranger, number)).toEqual([]);
    await deleteAttachment(reporter, reduced);
    expect(await tablesHolding("unreleased_kernel")).toEqual([]);
  });

  test("one person's private file is run without another's private log or script", async () => {
    const number = await seedIssue(reporter);
    const script = reproducer("wave-gfx1100-e62822.sh").replaceAll('"-Os"', '"-DUNRELEASED"');
    await seedFile(reporter, number, script, { name: "wave.sh", private: true });
    const proposedFor = async (uploader, isPrivate) => {
      const { id } = await seedFile(uploader, number, reproducer("wave.hip"), { name: "wave.hip", private: isPrivate });
      return JSON.stringify(await planRun(maintainer, number, { attachmentId: id }));
    };
    expect(await proposedFor(reporter, true)).toMatch(/UNRELEASED.*gfx1100/);
    expect(await proposedFor(reporter, false)).not.toMatch(/UNRELEASED|gfx1100/);
    expect(await proposedFor(stranger, true)).not.toMatch(/UNRELEASED|gfx1100/);
  });

  describe("a run that took its command or target from elsewhere", () => {
    const script = reproducer("wave-gfx1100-e62822.sh").replaceAll('"-Os"', '"-DUNRELEASED"');
    const log = "Stack dump:\n0.\tProgram arguments: llc -mtriple=amdgcn -mcpu=gfx1030 -load=UNRELEASED.so a.ll";
    const attach = async (number, content, name, isPrivate = false) => {
      const { id } = await seedFile(reporter, number, content, { name, private: isPrivate });
      await readAttachment(id);
      return id;
    };
    /** As the form does, which sends back what was proposed. */
    const startProposed = async (number, attachmentId) => {
      const { commandLine: command, targets } = await planRun(maintainer, number, { attachmentId });
      return startRun(maintainer, number, { attachmentId, command, targets });
    };
    const shownTo = async (viewer, number) => JSON.stringify(await listRuns(viewer, number));
    const makePrivate = (id) => updateAttachment(reporter, id, { private: true });

    test.each([
      ["a script is made private", "wave.hip", script, "wave.sh", makePrivate],
      ["a script is deleted", "wave.hip", script, "wave.sh", (id) => deleteAttachment(reporter, id)],
      ["a log is made private", CLEAN.name, log, "build.log", makePrivate],
    ])("goes when %s", async (_, name, content, hintName, withdraw) => {
      const { number, attachmentId } = await seed({ name });
      const hint = await attach(number, content, hintName);
      await startProposed(number, attachmentId);
      const typed = await startRun(maintainer, number, { attachmentId, command: "opt -O1", targets: ["gfx942"] });
      expect(await shownTo(null, number)).toContain("UNRELEASED");
      await withdraw(hint);
      expect(await listRuns(null, number)).toMatchObject([{ id: typed }]);
      await deleteRun(maintainer, typed);
    });

    test("goes when the comment that named its target is hidden", async () => {
      const { number, attachmentId } = await seed(CLEAN);
      const comment = await addComment(stranger, number, { body: "llc crashes with -mcpu=gfx1030" });
      await startProposed(number, attachmentId);
      expect(await shownTo(null, number)).toContain("gfx1030");
      await setCommentHidden(maintainer, number, comment.id, true);
      expect(await listRuns(null, number)).toEqual([]);
    });

    test("stays while its file is as private as the script, and goes when only the file is published", async () => {
      const { number, attachmentId } = await seed({ name: "wave.hip", isPrivate: true });
      const hint = await attach(number, script, "wave.sh");
      await startProposed(number, attachmentId);
      await makePrivate(hint);
      expect(await shownTo(reporter, number)).toContain("UNRELEASED");
      await updateAttachment(reporter, attachmentId, { private: false });
      expect(await listRuns(null, number)).toEqual([]);
    });

    test("leaves its reduced file private", async () => {
      const { number, attachmentId } = await seed(FENCE);
      const hint = await attach(number, "$ llc -mtriple=nvptx64 -mcpu=sm_75 -O1 a.ll", "build.log");
      const id = await startProposed(number, attachmentId);
      await workOff();
      await startReduction(maintainer, id);
      await workOff();
      expect(await listAttachments(null, number)).toHaveLength(3);
      await makePrivate(hint);
      expect(await listAttachments(null, number)).toMatchObject([{ id: attachmentId }]);
      expect(await search(null, "target:sm_75")).not.toContain(number);
    });
  });

  test.each([
    ["```\nopt -passes=sroa a.ll | llc -mcpu=gfx908 -O1\n```", "opt", ["llc -mcpu=gfx908 -O1"]],
    [`\`opt -O3 a.ll | llc -O1\`\n\nStack dump:\n0.\tProgram arguments: llc -O1`, "llc", ["opt -O3 a.ll"]],
    ["```\nllc -O1 a.ll | grep v_add || opt -O2 a.ll\n```\n| llc -O0 | opt -O1 |", "llc", []],
  ])("of pipeline %#, the compilers that do not run are told", async (body, tool, stages) => {
    const { number, attachmentId } = await seed({ ...CLEAN, body });
    const plan = await planRun(maintainer, number, { attachmentId });
    expect([plan.tool, plan.dropped.map(({ argument }) => argument)]).toEqual([tool, stages]);
  });

  test("a file that is cut short in its packing is refused, and bitcode needs a target", async () => {
    const content = gzipSync(reproducer("pipeline-padded.ll")).subarray(0, 900);
    await expect(start({ name: "cut.ll.gz", content })).rejects.toThrow("damaged or incomplete");
    const bitcode = execFileSync(path.join(old.folder, "opt"), ["-f"], { input: reproducer(FENCE.name) });
    await expect(start({ name: "fence.bc", content: bitcode })).rejects.toThrow("Name a target");
    expect(outcomes(await run({ ...FENCE, name: "fence.bc", content: bitcode }))).toEqual(["fails", "ok"]);
  });

  test("a reduction takes the oldest failing version, and its file fails alike", async () => {
    const first = await run(SWAP);
    await Promise.all([startReduction(maintainer, first.id), startReduction(maintainer, first.id)]);
    await workOff();
    const { reduction } = await getRun(null, first.id);
    expect(reduction).toMatchObject({ state: "done", isComplete: true, resultId: first.results[0].id });
    expect(await listAttachments(null, first.number)).toHaveLength(2);
    expect(await getAttachment(null, reduction.attachmentId)).toMatchObject({ name: "permlane-swap.reduced.ll" });
    const again = await startRun(maintainer, first.number, { attachmentId: reduction.attachmentId });
    await workOff();
    expect((await getRun(null, again)).results[0].signature).toBe(first.results[0].signature);
  });

  test("a cancelled reduction keeps its best result, and a waiting one leaves nothing", async () => {
    const { id } = await run({ ...SWAP, name: "pipeline-padded.ll" });
    await startReduction(maintainer, id);
    await cancelReduction(maintainer, id);
    expect((await getRun(null, id)).reduction).toBeNull();
    await startReduction(maintainer, id);
    const working = workOff();
    const progress = async () => (await getRun(null, id)).reduction.lines ?? Infinity;
    await expect.poll(progress, { timeout: 30_000, interval: 20 }).toBeLessThan(500);
    await cancelReduction(maintainer, id);
    await working;
    expect((await getRun(null, id)).reduction).toMatchObject({
      state: "done",
      cancelled: true,
      attachmentId: expect.any(Number),
    });
  });

  test("without a reducer, the refusal names the run's own tool", async () => {
    const { id } = await run({ name: "wave.hip", targets: ["gfx90a"] });
    await offer(BOTH.map((toolchain) => ({ ...toolchain, canReduce: false })));
    onTestFinished(() => offer(BOTH));
    await expect(startReduction(maintainer, id)).rejects.toThrow(/llvm-reduce and clang .* llvm-19 clang-19/);
  });

  test("nothing is reduced where nothing fails", async () => {
    const { id } = await run({ ...SWAP, targets: ["gfx1030"] });
    await expect(startReduction(maintainer, id)).rejects.toThrow("nothing to reduce");
  });

  test("a job passes on when its lease runs out, and is given up after three workers", async () => {
    const { id } = await start(CLEAN);
    const expire = () => db().runJob.updateMany({ data: { leasedUntil: new Date(0) } });
    const lost = await claimJob(needsMetBy([old]));
    expect(await claimJob(needsMetBy([old]))).toBeUndefined();
    for (let worker = 2; worker <= 3; worker++) {
      await expire();
      expect(await claimJob(needsMetBy([old]))).toMatchObject({ id: lost.id });
    }
    await performJob(lost, BOTH, NEVER);
    expect((await getRun(null, id)).results).toEqual([]);
    await expire();
    await workOff();
    expect(await getRun(null, id)).toMatchObject({
      state: "error",
      results: [{ llvmMajor: 22 }],
      unfinished: [{ error: expect.stringContaining("3 times") }],
    });
  });

  test("a worker that is stopped hands its job back", async () => {
    const { id } = await start(CLEAN);
    await performJob(await claimJob(needsMetBy([old])), BOTH, AbortSignal.abort());
    expect((await getRun(null, id)).state).toBe("queued");
    await workOff();
    expect(outcomes(await getRun(null, id))).toEqual(["ok", "ok"]);
  });

  test("an issue works now again when a toolchain leaves without an answer, or an older one cannot give any", async () => {
    const { number } = await run(FENCE);
    // No other issue is to be run again.
    await db().run.deleteMany({ where: { issueNumber: { not: number } } });
    const isListed = async () => (await search(null, "is:works-now")).includes(number);
    await offer([...BOTH, { ...latest, id: "passing", llvmMajor: 23 }]);
    expect(await isListed()).toBe(false);
    await offer(BOTH);
    await dropStrandedJobs();
    expect.soft(await isListed()).toBe(true);

    const broken = { ...old, id: "broken", llvmMajor: 15 };
    await offer([...BOTH, broken]);
    await failJob(await claimJob(needsMetBy([broken])), "It cannot be run.");
    await offer(BOTH);
    expect(await isListed()).toBe(true);
  });

  test("a run does not wait for a toolchain that has gone", async () => {
    const { id } = await start(CLEAN);
    await offer([latest]);
    await workOff([latest]);
    await dropStrandedJobs();
    expect(await getRun(null, id)).toMatchObject({ state: "done", results: [{ llvmMajor: 22 }] });
  });
});
