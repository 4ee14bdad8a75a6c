import { formatAnalysis } from "@/lib/cli/format-analysis";
import { exitOnRefusal } from "@/lib/cli/remote";
import { fileRefusal } from "@/lib/file-refusal";
import { confirmReport, type Outgoing } from "./confirm-report";
import { draftReport } from "./draft-report";
import { findCrashFiles, openReportFile } from "./gather-files";
import { type CommandRun, runCommand } from "./run-command";
import { sendReport } from "./send-report";

interface ReportOptions {
  yes?: boolean;
  title?: string;
  attach?: string[];
  files: boolean;
  publicFiles?: boolean;
  confidential?: boolean;
  new?: boolean;
}

// As env and timeout have them, which also stand in front of a command.
const REPORT_FAILED = 125;
const CANNOT_RUN = 126;
const NOT_FOUND = 127;
const BROKEN_PIPE = 141;

async function reportRun(run: CommandRun, options: ReportOptions): Promise<void> {
  const draft = await draftReport(run);
  if (!draft) return console.error("icebox: The command failed, but no compiler crashed. Nothing was sent.");
  console.error(`\nicebox: The compiler crashed.\n${formatAnalysis(draft.analysis)}`);
  const paths = new Set([...(options.files ? findCrashFiles(run) : []), ...(options.attach ?? [])]);
  const files = await Promise.all([...paths].map(openReportFile));
  if (options.files && draft.wholeLog)
    files.push({ name: "build.log", origin: "the whole log", bytes: new Blob([draft.wholeLog]) });
  const outgoing: Outgoing = {
    title: options.title ?? draft.title,
    body: draft.body,
    confidential: options.confidential ?? false,
    files,
    arePrivate: !options.publicFiles,
    isNew: options.new ?? false,
  };
  const consent = options.yes ? "report" : await confirmReport(outgoing);
  if (consent) await sendReport(outgoing, consent);
  else console.error("Nothing was filed. --yes sends without asking.");
}

/** All that it says goes to standard error: standard output is the command's. */
export async function reportCommand(command: string[], options: ReportOptions): Promise<void> {
  // Other commands end with 0 when their reader leaves, which here would pass for a build that worked.
  process.stdout.prependListener("error", () => process.exit(BROKEN_PIPE));
  let run: CommandRun;
  try {
    run = await runCommand(command);
  } catch (error) {
    return exitOnRefusal(
      fileRefusal("run", command[0] ?? "", error),
      (error as NodeJS.ErrnoException).code === "ENOENT" ? NOT_FOUND : CANNOT_RUN,
    );
  }
  process.exitCode = run.exitCode;
  if (run.exitCode === 0 || run.wasInterrupted) return;
  await reportRun(run, options).catch((error: unknown) => exitOnRefusal(error, REPORT_FAILED));
}
