import { Command, Option } from "commander";
import { ROLES } from "@/lib/accounts/actor";
import { isRefusal } from "@/lib/explain-error";
import { version } from "@/package.json";

// Commands are loaded when they run, so that `analyze` does not wait for the database driver.
const program = new Command("icebox")
  .description("An issue tracker for GPU compiler bugs")
  .version(version)
  .showHelpAfterError("Add --help to see what it takes.");

program
  .command("serve")
  .description("run the tracker")
  .action(async () => (await import("./serve")).serveCommand());

program
  .command("analyze")
  .description("print what a report or log says: target, versions, failing pass and more")
  .argument("[file]", "a text file; standard input without it")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./analyze")).analyzeCommand(file, options));

program
  .command("demo")
  .description("load sample issues into an empty tracker")
  .action(async () => (await import("./demo")).demoCommand());

program
  .command("import")
  .description("bring in GitHub issues; run it again to resume, or to bring what has changed")
  .argument("[files...]", 'what "gh issue list --json", "gh api" or "icebox export" wrote; - is standard input')
  .addOption(
    new Option(
      "--visibility <visibility>",
      "of the files' repositories; unless public, their issues are confidential on a public tracker",
    ).choices(["public", "private"]),
  )
  .option("--repo <owner/name>", "the repository of records that have no url")
  .action(async (files, options) => (await import("./import")).importCommand(files, options));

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
  .action(async (login, options) => (await import("./accounts")).createTokenCommand(login, options));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  console.error(isRefusal(error) ? `icebox: ${error.message}` : error);
  process.exit(1);
});
