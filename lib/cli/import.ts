import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { getTrackerState } from "@/lib/accounts/tracker";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { isRefusal } from "@/lib/explain-error";
import { fileRefusal } from "@/lib/file-refusal";
import { REPOSITORY } from "@/lib/import/address";
import { findDuplicateGroups } from "@/lib/import/duplicate-groups";
import { counted, formatSummary } from "@/lib/import/format-summary";
import { type ImportOptions, unsafeImportRecords } from "@/lib/import/import-records";
import { unsafeImportRepository } from "@/lib/import/import-repository";
import { readRecords } from "@/lib/import/read-file";
import { refreshStatistics } from "@/lib/import/refresh-statistics";
import type { SourceRecord } from "@/lib/import/source";
import type { Tally } from "@/lib/import/tally";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import { settings } from "@/lib/settings";
import { oneLine } from "@/lib/text/schemas";
import { withTracker } from "./with-tracker";

const PROGRESS_MS = { terminal: 200, log: 10_000 };
/** Below this, the database's own upkeep is soon enough. */
const MANY_ISSUES = 50;

interface Options extends Pick<ImportOptions, "visibility"> {
  github?: string;
  label?: string[];
  repo?: string;
}

/** Writes over the progress line. What it is given may come from a file, so it loses its control characters. */
function say(text: string, end: string = "\n"): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${oneLine(text)}${end}`);
}

function showProgress(): (tally: Tally) => void {
  const { isTTY } = process.stderr;
  let shownAt = isTTY ? 0 : Date.now();
  return ({ read, added, files }) => {
    if (Date.now() - shownAt < PROGRESS_MS[isTTY ? "terminal" : "log"]) return;
    shownAt = Date.now();
    const fetched = files > 0 ? `, fetched ${counted(files, "attachment")}` : "";
    say(`Read ${counted(read, "issue")}, imported ${added.toLocaleString("en")}${fetched}...`, isTTY ? "" : "\n");
  };
}

/** Also finds a wrong name before anything is imported. A pipe cannot be read twice, so it is not looked into. */
async function holdsComments(file: string): Promise<boolean> {
  if (file === "-") return false;
  try {
    const info = await stat(file);
    if (!info.isFile() && !info.isDirectory()) return false;
    for await (const record of readRecords(file, createReadStream(file))) {
      if (record.type !== "pull-request") return record.type === "comment";
    }
    return false;
  } catch (error) {
    throw fileRefusal("read", file, error);
  }
}

/** Comments go first: an issue that is written with them takes a fraction of the time of adding them later. */
async function commentsFirst(files: string[]): Promise<string[]> {
  const first: string[] = [];
  for (const file of files) if (await holdsComments(file)) first.push(file);
  return [...new Set([...first, ...files])];
}

async function* readFiles(files: string[], repo: string | undefined): AsyncGenerator<SourceRecord> {
  const repositoryUrl = repo && `${settings().githubUrl}/${repo}`;
  for (const file of files) {
    yield* file === "-"
      ? readRecords("standard input", process.stdin, repositoryUrl)
      : readRecords(file, createReadStream(file), repositoryUrl);
  }
}

async function importRepository(name: string, labels: string[] | undefined, options: ImportOptions): Promise<Tally> {
  const token = (process.env.GITHUB_TOKEN || process.env.GH_TOKEN)?.trim();
  if (!token) say("GITHUB_TOKEN is not set, so GitHub allows 60 requests an hour.");
  else if (!/^[!-~]+$/.test(token)) throw new Refusal("invalid", "GITHUB_TOKEN holds characters that no token has.");
  const onWait = (seconds: number, reason: string): void => say(`Waiting ${counted(seconds, "second")}. ${reason}`);
  await openQueue({ supervise: false });
  try {
    return await unsafeImportRepository({ url: settings().githubUrl, token, onWait }, name, { ...options, labels });
  } catch (error) {
    throw isRefusal(error) ? new Refusal(error.code, oneLine(error.message)) : error;
  } finally {
    await closeQueue();
  }
}

function checkUsage(files: string[], { github, label, repo, visibility }: Options): void {
  const faults: [boolean, string][] = [
    [files.length > 0 === (github !== undefined), "Name either files, or a repository with --github."],
    [label !== undefined && !github, "--label goes with --github."],
    [Boolean(github && (repo ?? visibility)), "--repo and --visibility go with files."],
    [!REPOSITORY.test(github ?? repo ?? "owner/name"), "A repository is written as OWNER/NAME."],
  ];
  for (const [isFaulty, message] of faults) if (isFaulty) throw new Refusal("invalid", message);
}

export async function importCommand(names: string[], options: Options): Promise<void> {
  checkUsage(names, options);
  const { github, label, repo, visibility } = options;
  const files = await commentsFirst(names);
  function onFault(place: string, fault: string): void {
    say(`Skipped ${place}: ${fault}`);
    process.exitCode = 1;
  }

  await withTracker(async () => {
    const reporting = { onFault, onProgress: showProgress() };
    const tally = await (github
      ? importRepository(github, label, reporting)
      : unsafeImportRecords(readFiles(files, repo), { visibility, ...reporting }));
    if (tally.touched.size >= MANY_ISSUES) await refreshStatistics();
    const summary = formatSummary({
      ...tally,
      groups: await findDuplicateGroups([...tally.touched]),
      waitingComments: await db().waitingComment.count(),
      visibilityUnknown: !github && !visibility && (await getTrackerState()).isPublic,
    });
    say("", "");
    console.log(summary);
  });
}
