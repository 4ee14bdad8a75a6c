import { createHash } from "node:crypto";
import { access, constants, open, readFile, realpath, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { entriesOf } from "./entries-of";
import { type Installation, programPath } from "./mounts";
import { REDUCER } from "./programs";
import { runSandboxed } from "./sandbox";
import { SandboxError } from "./sandbox-error";
import { TOOLS, type Tool, type Toolchain } from "./types";

const VERSION = /(?:LLVM|clang) version (\d+)((?:\.\d+)*\w*)/;
/** The lines of a banner that are the same on every machine. */
const BUILD_LINE = /^.*(?:(?:LLVM|clang) version|build\b|Build config).*$/gm;
const PROBE_CAPS = { wallSeconds: 30 };

interface Probe {
  banner: string;
  /** Tells apart builds whose banners name no commit. */
  fingerprint: string;
}

const probes = new Map<string, Probe & { stamp: string }>();

function isProgram(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}

/** A program's first page holds its build id and the sizes of its parts. */
async function firstPage(path: string): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4096)).finally(() => file.close());
  return buffer.toString("base64");
}

async function probe(installation: Installation, tool: Tool): Promise<Probe> {
  const path = programPath(installation, tool);
  const { mtimeMs, ctimeMs, size } = await stat(path);
  const stamp = [await realpath(path), mtimeMs, ctimeMs, size].join();
  const known = probes.get(path);
  if (known?.stamp === stamp) return known;

  const job = { installation, argv: [path, "--version"] };
  const { output } = await runSandboxed(job, { hidden: [], caps: PROBE_CAPS }).catch((error: unknown) => {
    const isShut = error instanceof SandboxError && /Permission denied/.test(error.detail) && process.getuid?.() === 0;
    throw isShut ? new Error("Under root, compilers run as the user nobody, who may not read it.") : error;
  });
  if (!VERSION.test(output)) throw new Error(`\`${tool} --version\` names no LLVM version.`);
  const found = { stamp, banner: output, fingerprint: `${output.match(BUILD_LINE)}${await firstPage(path)}` };
  probes.set(path, found);
  return found;
}

/** A rebuild may change these and leave the programs as they were. A prefix may hold other versions' too. */
async function librariesOf({ folder }: Installation, major: string): Promise<string[]> {
  const library = new RegExp(String.raw`^libLLVM\w*(?:\.so\.|-)${major}(?!\d)`);
  const paths = await Promise.all(["lib", "lib64"].map((name) => entriesOf(join(dirname(folder), name), library)));
  const files = await Promise.all(paths.flat().map((path) => realpath(path).catch(() => [])));
  return [...new Set(files.flat())].sort();
}

/** Trunk keeps one version for months. From LLVM 18 on, a release starts at X.1. */
function isTrunk(major: number, rest: string): boolean {
  return rest.endsWith("git") || (major >= 18 && rest.startsWith(".0.0"));
}

/** When the last of them was written, in UTC. */
async function buildTime(paths: string[]): Promise<string> {
  const times = await Promise.all(paths.map(async (path) => (await stat(path)).mtimeMs));
  return new Date(Math.max(...times)).toISOString().slice(0, 16).replace("T", " ");
}

function releaseFile(root: string): Promise<string> {
  return readFile(join(root, ".info/version"), "utf8").catch(() => "");
}

async function rocmRootOf(folder: string): Promise<string | undefined> {
  const root = /^(.+?)(?:\/lib)?\/llvm\/bin$/.exec(folder)?.[1];
  if (!root) return undefined;
  return /\/[^/]*rocm[^/]*$/i.test(root) || (await releaseFile(root)) ? root : undefined;
}

async function rocmVersionOf(root: string | undefined, banner: string): Promise<string | null> {
  const fromRoot =
    root &&
    (/^\d+\.\d+(?:\.\d+)?/.exec(await releaseFile(root)) ?? /(?<=rocm-)\d+\.\d+(?:\.\d+)?(?=[^/]*$)/.exec(root));
  return (fromRoot || /(?<=\broc-)\d+\.\d+(?:\.\d+)?/.exec(banner))?.[0] ?? null;
}

/** Reads what the compilers in one folder are. Throws an error that says why if they cannot be used. */
export async function describeToolchain(installation: Installation): Promise<Toolchain> {
  const tools: Tool[] = [];
  for (const tool of TOOLS) if (await isProgram(programPath(installation, tool))) tools.push(tool);
  if (tools.length === 0) throw new Error("It has no program named llc, clang or opt.");

  const root = await rocmRootOf(installation.folder);
  const found: Probe[] = [];
  // llc and opt say the same: whether assertions are on. Only clang names the commit.
  for (const tool of tools.filter((each) => each !== "opt" || !tools.includes("llc"))) {
    found.push(await probe({ ...installation, rocmRoot: root }, tool));
  }
  const banner = found.map((each) => each.banner).join("\n");
  const [, major = "", rest = ""] = VERSION.exec(banner) ?? [];
  const isRocm = root !== undefined || /\bAMD (?:clang|LLVM)|\broc-\d/.test(banner);
  const rocmVersion = isRocm ? await rocmVersionOf(root, banner) : null;
  const hasAssertions = /with assertions|\+assertions/.test(banner);
  const vendor = isRocm ? "rocm" : "llvm";
  const libraries = await librariesOf(installation, major);
  // Of the first program alone, so that installing clang beside llc makes no new toolchain.
  const hash = createHash("sha256").update(`${found[0]?.fingerprint}`);
  for (const library of libraries) hash.update(await firstPage(library));
  const build = hash.digest("hex").slice(0, 8);
  const programs = tools.map((tool) => programPath(installation, tool));
  const date = isTrunk(Number(major), rest) ? ` (${await buildTime([...programs, ...libraries])})` : "";
  const name = rocmVersion ? `ROCm ${rocmVersion}` : `${isRocm ? "AMD " : ""}LLVM ${major}${rest}${date}`;
  return {
    id: `${vendor}-${rocmVersion ?? major + rest}-${build}`,
    name: hasAssertions ? `${name} with assertions` : name,
    vendor,
    llvmMajor: Number(major),
    rocmVersion,
    hasAssertions,
    tools,
    canReduce: await isProgram(programPath(installation, REDUCER)),
    ...installation,
    ...(root && { rocmRoot: root }),
  };
}
