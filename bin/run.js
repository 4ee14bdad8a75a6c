import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

const OFFLINE = {
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  PRISMA_HIDE_UPDATE_MESSAGE: "1",
  // Prisma downloads this engine unless the setting names a file. Generating never runs it.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

/**
 * Runs a program in the checkout. It gets no input and writes only to stderr, since stdin and
 * stdout belong to the command that the user asked for.
 * @param {string[]} command
 * @param {Record<string, string>} [env]
 * @returns {boolean} Whether it succeeded.
 */
export function run([program = "", ...args], env = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...OFFLINE, ...env },
    stdio: ["ignore", process.stderr, process.stderr],
    // npm is a batch file there.
    shell: process.platform === "win32" && program === "npm",
  });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  return status === 0;
}

/**
 * The command for a script in node_modules.
 * @param {string} script
 * @param {string[]} args
 * @returns {string[]}
 */
export function nodeTool(script, ...args) {
  return [process.execPath, path.join(ROOT, "node_modules", script), ...args];
}
