import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeIssues } from "./generated-issues";
import { measureGrowth } from "./growth";
import { sendLargest } from "./largest";
import { measureInBrowser } from "./modes/browser";
import { compareWithGitea } from "./modes/compare";
import { timePagesDuringImport } from "./modes/during-import";
import { testLoad } from "./modes/load";
import { timeOperations } from "./modes/operations";
import { seeded } from "./random";
import { type Stage, type StageOptions, withStage } from "./stage";
import { formatTable, joinTables, type Table } from "./table";

function whole(flags: string, description: string, fallback?: number, least: number = 1): Option {
  return new Option(flags, description).default(fallback).argParser((text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give ${least} or more, in digits.`);
    return Number(text);
  });
}

function pattern(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text) => new RegExp(text, "i"));
}

const GENERATOR = [
  whole("--issues <count>", "how many to generate", 1000),
  new Option("--short", "generate short texts and few comments"),
  whole("--seed <number>", "repeats a run's issues and parameters", randomInt(2 ** 30), 0),
];
const STAGE = [
  ...GENERATOR,
  new Option("--file <path>", "the issues, as JSON Lines; generated there if it is missing"),
  new Option("--keep <place>", "a PostgreSQL address or a data folder, filled from --file if it is empty"),
  new Option("--json <path>", "also save the results"),
];
const ONLY = pattern("--only <pattern>", "rows to measure");
const SELECTION = [ONLY, pattern("--skip <pattern>", "rows to leave out")];
const GITEA = Object.entries({
  url: "its address, on loopback",
  repo: "OWNER/NAME, holding the issues of --file",
  token: "an API token",
  user: "a username",
  password: "that user's password",
}).map(([name, text]) => new Option(`--gitea-${name} <${name}>`, text).env(`GITEA_${name.toUpperCase()}`));

function rounds(requests: number, warmUp: number): Option[] {
  return [
    whole("--requests <count>", "timed calls a row", requests),
    whole("--warm-up <count>", "calls before those", warmUp, 0),
  ];
}

const program = new Command("npm run bench --").description(
  "Each mode checks its answers, and adds to a kept database.",
);

function command(name: string, description: string, options: Option[]): Command {
  const added = program.command(name, { isDefault: name === "operations" }).description(description);
  for (const option of options) added.addOption(option);
  return added;
}

function print(tables: Table[]): void {
  for (const table of tables) if (Object.keys(table.rows).length > 0) console.log(formatTable(table));
}

function staged<Options>(measure: (stage: Stage, options: Options) => Promise<Table[]>) {
  return (options: Options & StageOptions & { json?: string }): Promise<void> =>
    withStage(options, async (stage) => {
      const tables = await measure(stage, options);
      console.log(`Issues and database: ${stage.name}.`);
      print(tables);
      if (options.json) writeFileSync(options.json, JSON.stringify({ stage: stage.name, seed: options.seed, tables }));
    });
}

command("operations", "time every feature (the default)", [...STAGE, ...SELECTION, ...rounds(10, 2)]).action(
  staged(timeOperations),
);
command("compare", "time Icebox and Gitea turn by turn", [...STAGE, ...SELECTION, ...rounds(30, 5), ...GITEA]).action(
  staged(compareWithGitea),
);
command("load", "many clients at once, and then the same on Gitea if it is given", [
  ...STAGE,
  whole("--clients <count>", "how many at once", 16),
  whole("--reads <count>", "reads to a write", 9, 0),
  whole("--seconds <count>", "for each tracker", 60),
  ...GITEA,
  whole("--gitea-pid <id>", "its process, to watch its memory too"),
]).action(staged(testLoad));
command("during-import", "time pages while an import runs", [
  ...STAGE,
  whole("--more <count>", "issues to import meanwhile", 2000),
]).action(staged(timePagesDuringImport));
command("browser", "scripts, layout shift, typing and scrolling", [...STAGE, ...SELECTION]).action(
  staged(measureInBrowser),
);
command("largest", "memory and waits while the largest inputs arrive at once", [...STAGE, ONLY]).action(
  staged(sendLargest),
);
command("growth", "time and memory at ten times the usual size", [ONLY]).action(async ({ only }: { only?: RegExp }) =>
  print(await measureGrowth(only)),
);
command("generate <file>", "only write the issues", GENERATOR).action((file: string, options: StageOptions) => {
  console.log(`Seed ${options.seed}.`);
  return writeIssues(file, seeded(options.seed), { ...options, count: options.issues });
});
command("join <files...>", "set saved results side by side", [pattern("--columns <pattern>", "those to show")]).action(
  (files: string[], { columns = /./ }: { columns?: RegExp }) => {
    const runs = files.map((file) => ({ label: path.parse(file).name, ...JSON.parse(readFileSync(file, "utf8")) }));
    print(joinTables(runs, columns));
  },
);

await program.parseAsync();
