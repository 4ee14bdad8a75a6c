// npm runs this before it packs, after a plain install, for an install from git, and on `npx icebox`.
import { build } from "../bin/build.js";
import { isInstalled } from "../bin/freshness.js";
import { ROOT } from "../bin/run.js";

const command = process.env.npm_command;
const isPacking = command === "pack" || command === "publish";

// Under npx the launcher builds just what the command needs. An install that left out the
// development dependencies is not to be undone here.
if (isPacking || (command !== "exec" && isInstalled(ROOT))) await build({ web: true });
