import assert from "node:assert/strict";
import { connectToGitea, type GiteaOptions } from "../gitea";
import { isSelected, operationNamed, type Selection } from "../operations/catalog";
import { timeTrial } from "../operations/operation";
import type { Stage } from "../stage";
import { geometricMean, percentile, spread } from "../statistics";
import type { Rows, Table } from "../table";
import { type Rounds, repeat } from "./repeat";

const PLAIN_LIST = "List: open issues";
const IN_BOTH = [
  PLAIN_LIST,
  "List: label",
  "List: common word",
  "List: rare name",
  "List: target",
  "Page: issue",
  "Page: issue with 300 comments",
  "REST: list of 50",
  "REST: file an issue",
  "REST: comment",
];
const ONLY_IN_ICEBOX = [
  "List: target, versions and pass",
  "List: symbol fragment",
  "List: word in every issue",
  ...["open issues", "common word", "word in every issue", "target, versions and pass"].flatMap((kind) => [
    `Counts: ${kind}`,
    `Facets: ${kind}`,
  ]),
  "Duplicates: of an issue",
  "Duplicates: of a paste",
  "Page: overview",
];

export async function compareWithGitea(stage: Stage, options: Rounds & Selection & GiteaOptions): Promise<Table[]> {
  const gitea = await connectToGitea(options, stage.sample);
  const draw = async (name: string) => operationNamed(name).draw(stage, stage.maintainer);

  async function timeBoth(name: string): Promise<{ ours: number; theirs: number }> {
    const trial = await draw(name);
    const counterpart = trial.inGitea ?? (await draw(PLAIN_LIST)).inGitea ?? assert.fail();
    return { ours: await timeTrial(trial), theirs: await timeTrial(counterpart(gitea)) };
  }

  async function compare(names: string[]): Promise<Rows> {
    const rows: Rows = {};
    for (const name of names.filter((each) => isSelected(each, options))) {
      const turns = await repeat(name, options, () => timeBoth(name));
      const [ours, theirs] = [turns?.map((turn) => turn.ours) ?? [], turns?.map((turn) => turn.theirs) ?? []];
      const ratio = turns ? percentile(theirs, 50) / percentile(ours, 50) : "failed";
      rows[name] = { ...spread(theirs, "Gitea "), ...spread(ours, "Icebox "), ratio };
    }
    return rows;
  }

  // These go first, since Gitea is still indexing for a while after its writes.
  const lacking = await compare(ONLY_IN_ICEBOX);
  const shared = await compare(IN_BOTH);
  const ratio = geometricMean(Object.values(shared).map((row) => Number(row.ratio)));
  return [
    { title: "In both, ms", rows: { ...shared, ...(Number.isNaN(ratio) ? {} : { "Geometric mean": { ratio } }) } },
    { title: "Against Gitea's plain list page, ms", rows: lacking },
  ];
}
