import { build } from "../bin/build.js";

await build({ web: !process.argv.includes("--no-web") });
