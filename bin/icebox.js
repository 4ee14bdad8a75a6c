#!/usr/bin/env node
// Plain JavaScript with no dependencies, since in a fresh clone nothing is installed yet.
import { build, isCheckout } from "./build.js";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Icebox needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

if (isCheckout()) {
  const args = process.argv.slice(2);
  const serves = args[0] === "serve" && !args.includes("--help") && !args.includes("-h");
  await build({ web: serves && process.env.ICEBOX_DEV !== "1" });
}
await import(new URL("../dist/cli.js", import.meta.url).href);
