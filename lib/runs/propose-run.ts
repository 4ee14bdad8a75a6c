import { type Proposal, proposeCommand } from "@/lib/compilers/propose-command";
import { otherStages } from "@/lib/compilers/read-commands";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { type CombinedFacts, combineFacts, type Source } from "@/lib/facts/combine-facts";
import { loadReadings } from "@/lib/facts/load-readings";
import { readingsBehind } from "@/lib/facts/readings";
import type { ChosenInput } from "./choose-input";

export type HintIds = Pick<Run, "hintFileIds" | "hintCommentIds">;
type Words = Pick<Proposal, "args" | "dropped" | "targets">;

export interface ProposedRun extends Proposal {
  /** The files and comments that a run owes some of these words to. */
  hintsBehind(run: Words): HintIds;
}

const ONE_STAGE =
  "The report pipes one compiler into another, and only one runs. Run the last on the output of those before it.";

function wordsShown({ args, dropped, targets }: Words): string[] {
  return [...args, ...dropped.map(({ argument }) => argument), ...targets];
}

function idsOf(sources: Source[], type: Source["type"]): number[] {
  return sources.flatMap((source) => (source.type === type && "id" in source ? [source.id] : []));
}

/** From the file, its crash script, and as much of the issue as the run's readers may see. */
export async function proposeRun(input: ChosenInput, wanted: string[] = []): Promise<ProposedRun> {
  const { issue, body, readings: all, corrections } = await loadReadings(db(), input.source.issueNumber);
  const readings = readingsBehind(all, input);
  const proposeFrom = ({ facts, details }: CombinedFacts, script: string | null, targets = facts.targets): Proposal =>
    proposeCommand({ file: input.file, script, dump: { ...facts, targets, command: details.command } });
  const combined = combineFacts(readings, corrections);
  // The targets decide the back end, where the file names none.
  const proposal = proposeFrom(combined, input.script, wanted.length > 0 ? wanted : undefined);

  const teller = readings.find(
    ({ analysis }) => analysis.command && analysis.command === combined.details.command,
  )?.source;
  const post = teller?.type === "comment" ? issue.comments.find(({ id }) => id === teller.id)?.body : body;
  const stages = otherStages(post ?? "", proposal.tool).map((argument) => ({ argument, reason: ONE_STAGE }));
  const proposed = { ...proposal, dropped: [...proposal.dropped, ...stages] };

  function hintsBehind(run: Words): HintIds {
    // The report and the file are there for all the run's readers, for as long as the run is.
    const own = wordsShown(proposeFrom(combineFacts(readings.slice(0, 1), corrections), null));
    // The form sends the proposed targets back as wanted ones, so these do not tell what was lent.
    const offered = [...wordsShown({ ...proposed, targets: [] }), ...proposeFrom(combined, input.script).targets];
    const lent = offered.filter((word) => !own.includes(word));
    if (!wordsShown(run).some((word) => lent.includes(word))) return { hintFileIds: [], hintCommentIds: [] };
    const origins = [combined.origins.targets, combined.origins.optLevel];
    const sources = [
      teller ?? [],
      ...origins.map((origin) => (typeof origin === "object" ? origin.source : [])),
    ].flat();
    return {
      hintFileIds: [...new Set([...idsOf(sources, "file"), input.scriptId ?? []].flat())],
      hintCommentIds: [...new Set(idsOf(sources, "comment"))],
    };
  }
  return { ...proposed, hintsBehind };
}
