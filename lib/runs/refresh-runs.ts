import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { OPT_LEVELS } from "@/lib/analysis/types";
import { processorId } from "@/lib/catalog/targets";
import type { Transaction } from "@/lib/db/client";
import { compareCrashes } from "@/lib/duplicates/compare-crashes";
import { signedCrashesOf } from "@/lib/duplicates/profile";
import { type CombinedFacts, combineFacts } from "@/lib/facts/combine-facts";
import type { LoadedReadings } from "@/lib/facts/load-readings";
import { readingsBehind } from "@/lib/facts/readings";
import { observationKey } from "@/lib/sightings/observations";
import { type SightingRow, sightingRows } from "@/lib/sightings/sighting-rows";
import { type Attempt, type Judgement, judgeAttempts, type Place, worksNow } from "./judge-results";

interface StoredRun {
  id: number;
  attachmentId: number | null;
  args: string[];
  worksNow: boolean | null;
  /** The same for runs of one file and command. */
  key: string;
  isPrivate: boolean;
  /** Of the file or the post, since a private sighting is its author's to see. */
  authorId: number;
  /** The places that wait, or could not be tried. */
  unanswered: Place[];
  results: (Attempt & { id: number; stored: Partial<Judgement> })[];
}

type Judged = StoredRun["results"][number] & Judgement & { run: StoredRun };

export interface RunFindings {
  /** Those of public runs that the report does not have. */
  crashes: SignedCrash[];
  sightings: SightingRow[];
}

function loadRuns(tx: Transaction, issueNumber: number): Promise<StoredRun[]> {
  return tx.$queryRaw<StoredRun[]>`
    SELECT r.id, r.attachment_id AS "attachmentId", r.args, r.works_now AS "worksNow",
      json_build_array(r.attachment_id, r.block, r.path, r.tool, r.args)::text AS key,
      coalesce(a.private, FALSE) AS "isPrivate", coalesce(a.uploader_id, c.author_id, i.author_id) AS "authorId",
      (SELECT coalesce(json_agg(x ORDER BY x.id), '[]') FROM (
        SELECT id, toolchain, target, outcome, caveat, crashes, json_build_object('verdict', verdict, 'reason', reason) AS stored
        FROM run_results WHERE run_id = r.id AND outcome IS NOT NULL
      ) x) AS results,
      (SELECT coalesce(json_agg(x), '[]') FROM (
        SELECT toolchain, target FROM run_results WHERE run_id = r.id AND outcome IS NULL
      ) x) AS unanswered
    FROM runs r JOIN issues i ON i.number = r.issue_number
      LEFT JOIN attachments a ON a.id = r.attachment_id LEFT JOIN comments c ON c.id = r.comment_id
    WHERE r.issue_number = ${issueNumber} ORDER BY r.id`;
}

async function storeJudgements(tx: Transaction, runs: StoredRun[], judged: Judged[]): Promise<void> {
  for (const { id, verdict, reason, stored } of judged) {
    if (stored.verdict !== verdict || stored.reason !== reason)
      await tx.runResult.updateMany({ where: { id }, data: { verdict, reason } });
  }
  const data = {
    worksNow: worksNow(
      judged,
      runs.flatMap(({ unanswered }) => unanswered),
    ),
  };
  for (const run of runs) if (run.worksNow !== data.worksNow) await tx.run.updateMany({ where: { id: run.id }, data });
}

function sightingsOf(issueNumber: number, { id, run, toolchain, target, verdict }: Judged): SightingRow[] {
  if (verdict !== "fails" && verdict !== "works") return [];
  const level = run.args.findLast((argument) => /^-O\w$/.test(argument))?.slice(1);
  const observation = {
    outcome: verdict,
    target: processorId(target) ?? target,
    rocmVersion: toolchain.rocmVersion,
    // Alone, it would be taken for an upstream version.
    llvmMajor: toolchain.vendor === "rocm" && !toolchain.rocmVersion ? null : toolchain.llvmMajor,
    optLevel: OPT_LEVELS.find((known) => known === level) ?? null,
  };
  const { authorId, attachmentId, isPrivate } = run;
  return sightingRows([observation], {
    issueNumber,
    source: "run",
    authorId,
    attachmentId,
    resultId: id,
    private: isPrivate,
  });
}

/** A file that shows the reported bug on one version shows how other versions word it. One that never does teaches nothing. */
function crashesTaughtBy(judged: Judged[]): SignedCrash[] {
  const showsBug = judged.some(({ verdict, run }) => verdict === "fails" && !run.isPrivate);
  return showsBug
    ? judged.flatMap(({ crashes, verdict }) =>
        crashes.map((crash) => (verdict === "fails" ? crash : { ...crash, isOfOtherVersion: true })),
      )
    : [];
}

function isKnown(crash: SignedCrash, known: SignedCrash[]): boolean {
  const ids = new Set(
    known
      .filter((other) => compareCrashes([crash], [other]))
      .flatMap(({ signatures }) => signatures.map(({ id }) => id)),
  );
  return crash.signatures.every(({ id }) => ids.has(id));
}

/** Judges an issue's runs against what it now reports. `shared` is what everyone can see. The caller holds the issue's lock. */
export async function refreshRuns(
  tx: Transaction,
  issueNumber: number,
  { readings, corrections, shared }: Pick<LoadedReadings, "readings" | "corrections"> & { shared: CombinedFacts },
): Promise<RunFindings> {
  const runs = await loadRuns(tx, issueNumber);
  const known = signedCrashesOf(shared);
  const crashes: SignedCrash[] = [];
  const sightings = new Map<string, SightingRow>();
  for (const key of new Set(runs.map((run) => run.key))) {
    const alike = runs.filter((run) => run.key === key);
    const file = alike[0] as StoredRun;
    // Verdicts tell of what they were judged against, so that is only what the run's readers may see.
    const combined = file.isPrivate ? combineFacts(readingsBehind(readings, file), corrections) : shared;
    const judged = judgeAttempts(
      { symptom: combined.facts.symptom, crashes: signedCrashesOf(combined) },
      alike.flatMap((run) => run.results.map((result) => ({ ...result, run }))),
    );
    await storeJudgements(tx, alike, judged);
    for (const crash of crashesTaughtBy(judged)) if (!isKnown(crash, [...known, ...crashes])) crashes.push(crash);
    for (const row of judged.flatMap((each) => sightingsOf(issueNumber, each))) {
      // Pressing Run again is no further sighting.
      const sameAs = `${key} ${observationKey(row)}`;
      if (!sightings.has(sameAs)) sightings.set(sameAs, row);
    }
  }
  return { crashes, sightings: [...sightings.values()] };
}
