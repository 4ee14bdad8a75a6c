// npm runs this before it packs, after a plain install, for an install from git, and on `npx icebox`.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "../bin/build.js";
import { isInstalled } from "../bin/freshness.js";
import { ROOT } from "../bin/run.js";
import { collectNotices } from "./notices.js";

const command = process.env.npm_command;
const isPacking = command === "pack" || command === "publish";

// Under npx the launcher builds just what the command needs. An install that left out the
// development dependencies is not to be undone here.
if (isPacking || (command !== "exec" && isInstalled(ROOT))) {
  await build({ web: true });
  // Not a step of the build, since `npm start` hands the build to nobody.
  writeFileSync(path.join(ROOT, "THIRD-PARTY-NOTICES.txt"), collectNotices(ROOT));
}
