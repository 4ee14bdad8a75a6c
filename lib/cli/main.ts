import { Command, Option } from "commander";
import { ROLES } from "@/lib/accounts/actor";
import { isRefusal } from "@/lib/explain-error";
import { version } from "@/package.json";

// Commands are loaded when they run, so that `analyze` does not wait for the database driver.
const program = new Command("icebox")
  .description("An issue tracker for GPU compiler bugs")
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see what it takes.");

program
  .command("serve")
  .description("run the tracker")
  .action(async () => (await import("./serve")).serveCommand());

program
  .command("worker")
  .description("run reproducers on this machine's compilers, for the tracker at DATABASE_URL")
  .action(async () => (await import("./worker")).workerCommand());

program
  .command("doctor")
  .description("check this machine's sandbox, and list the compilers that a worker would find")
  .action(async () => (await import("./doctor")).doctorCommand());

program
  .command("analyze")
  .description("print what a report or log says: target, versions, failing pass and more")
  .argument("[file]", "a text file; standard input without it")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./analyze")).analyzeCommand(file, options));

const REMOTE = "\nICEBOX_URL names the tracker, and ICEBOX_TOKEN holds your API token.\n";
const READING_HELP = `${REMOTE}Exit codes: 0 done, 1 wrong input, 3 not found, 4 not allowed, 5 the tracker cannot be reached.`;

program
  .command("report")
  .description("run a command and, if the compiler crashes, report that to the tracker")
  .usage("[options] -- <command> [arguments...]")
  .argument("<command...>", "run as it is, with no shell")
  .passThroughOptions()
  .option("-y, --yes", "send without asking")
  .option("--title <title>", "instead of one made from the crash")
  .option("--attach <file>", "attach this too; may be repeated", (file, files: string[] = []) => [...files, file])
  .option("--no-files", "attach nothing but what --attach names")
  .option("--public-files", "let every reader see the files; they are private otherwise")
  .option("--confidential", "only you and maintainers see the issue")
  .option("--new", "file an issue even if the crash is known")
  .addHelpText(
    "after",
    `${REMOTE}It exits with the command's own code, or with 125 if the report failed, 126 if the command\ncannot be run, 127 if it is not found.\n\nExample: icebox report -- hipcc -O3 --offload-arch=gfx942 kernel.hip`,
  )
  .action(async (command, options) => (await import("./report/report")).reportCommand(command, options));

program
  .command("search")
  .description("search the tracker's issues")
  .argument("[query...]", "as in the search box; put -- before a term that starts with a dash")
  .option("--limit <count>", "the most issues to print", "30")
  .option("--json", "print JSON")
  .addHelpText("after", READING_HELP)
  .action(async (query, options) => (await import("./search")).searchCommand(query, options));

program
  .command("view")
  .description("print an issue with its comments")
  .argument("<number>")
  .option("--json", "print JSON")
  .addHelpText("after", READING_HELP)
  .action(async (number, options) => (await import("./view")).viewCommand(number, options));

program
  .command("demo")
  .description("load sample issues into an empty tracker")
  .action(async () => (await import("./demo")).demoCommand());

program
  .command("import")
  .description("bring in GitHub issues; run it again to resume, or to bring what has changed")
  .argument("[files...]", 'what "gh issue list --json", "gh api" or "icebox export" wrote; - is standard input')
  .option("--github <owner/name>", "read this repository through the API, with attachments; takes GITHUB_TOKEN")
  .option(
    "--label <label>",
    "with --github, only issues that have it; may be repeated",
    (label, earlier: string[] = []) => [...earlier, label],
  )
  .addOption(
    new Option(
      "--visibility <visibility>",
      "of the files' repositories; unless public, their issues are confidential on a public tracker",
    ).choices(["public", "private"]),
  )
  .option("--repo <owner/name>", "the repository of records that have no url")
  .action(async (files, options) => (await import("./import")).importCommand(files, options));

program
  .command("export")
  .description("write every issue and comment as JSON Lines, which import reads")
  .argument("[file]", "standard output without it")
  .action(async (file) => (await import("./export")).exportCommand(file));

program
  .command("backup")
  .description("write the whole tracker to one file, whether or not the server is running")
  .argument("<file>")
  .action(async (file) => (await import("./backup")).backupCommand(file));

program
  .command("restore")
  .description("load a backup into an empty database, embedded or PostgreSQL")
  .argument("<file>")
  .action(async (file) => (await import("./backup")).restoreCommand(file));

const user = program.command("user").description("manage accounts");

user
  .command("add")
  .description("create an account; the first admin completes the set-up, as a private tracker")
  .argument("<login>")
  .addOption(new Option("--role <role>").choices(ROLES).default("reporter"))
  .option("--password-stdin", "read the password from standard input; without it, a link to choose one is printed")
  .action(async (login, options) => (await import("./accounts")).addUserCommand(login, options));

user
  .command("reset-password")
  .description("print a one-time link that sets a new password")
  .argument("<login>")
  .action(async (login) => (await import("./accounts")).resetPasswordCommand(login));

program
  .command("token")
  .description("manage API tokens")
  .command("create")
  .description("print a new API token")
  .argument("<login>")
  .option("--name <name>", "what the token is for", "Command line")
  .option("--read-only", "it can read, search and analyse, and change nothing")
  .option("--expires-in <days>", "without this, it lasts until it is revoked")
  .action(async (login, options) => (await import("./accounts")).createTokenCommand(login, options));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  console.error(isRefusal(error) ? `icebox: ${error.message}` : error);
  process.exit(1);
});
