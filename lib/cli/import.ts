import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { getTrackerState } from "@/lib/accounts/tracker";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { fileRefusal } from "@/lib/file-refusal";
import { REPOSITORY } from "@/lib/import/address";
import { findDuplicateGroups } from "@/lib/import/duplicate-groups";
import { counted, formatSummary } from "@/lib/import/format-summary";
import { type ImportOptions, unsafeImportRecords } from "@/lib/import/import-records";
import { readRecords } from "@/lib/import/read-file";
import { refreshStatistics } from "@/lib/import/refresh-statistics";
import type { SourceRecord } from "@/lib/import/source";
import type { Tally } from "@/lib/import/tally";
import { settings } from "@/lib/settings";
import { oneLine } from "@/lib/text/schemas";
import { withTracker } from "./with-tracker";

const PROGRESS_MS = { terminal: 200, log: 10_000 };
const MAX_FAULTS_SHOWN = 1000;
/** Below this, the database's own upkeep is soon enough. */
const MANY_ISSUES = 50;

interface Options extends Pick<ImportOptions, "visibility"> {
  repo?: string;
}

/** Writes over the progress line. What it is given may come from a file, so it loses its control characters. */
function say(text: string, end: string = "\n"): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${oneLine(text)}${end}`);
}

function showProgress(): (tally: Tally) => void {
  const { isTTY } = process.stderr;
  let shownAt = 0;
  return ({ read, added }) => {
    if (Date.now() - shownAt < PROGRESS_MS[isTTY ? "terminal" : "log"]) return;
    shownAt = Date.now();
    say(`Read ${counted(read, "issue")}, imported ${added.toLocaleString("en")}...`, isTTY ? "" : "\n");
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

export async function importCommand(names: string[], { repo, visibility }: Options): Promise<void> {
  if (names.length === 0) throw new Refusal("invalid", "Name the files to import.");
  if (repo !== undefined && !REPOSITORY.test(repo))
    throw new Refusal("invalid", "A repository is written as OWNER/NAME.");
  const files = await commentsFirst(names);
  let faults = 0;
  function onFault(place: string, fault: string): void {
    if (++faults <= MAX_FAULTS_SHOWN) say(`Skipped ${place}: ${fault}`);
    process.exitCode = 1;
  }

  await withTracker(async () => {
    const tally = await unsafeImportRecords(readFiles(files, repo), {
      visibility,
      onFault,
      onProgress: showProgress(),
    });
    if (tally.touched.size >= MANY_ISSUES) await refreshStatistics();
    const summary = formatSummary({
      ...tally,
      groups: await findDuplicateGroups([...tally.touched]),
      waitingComments: await db().waitingComment.count(),
      visibilityUnknown: !visibility && (await getTrackerState()).isPublic,
    });
    say("", "");
    console.log(summary);
  });
}
