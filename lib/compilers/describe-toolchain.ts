import { createHash } from "node:crypto";
import { access, constants, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { runSandboxed } from "./sandbox";
import { SandboxError } from "./sandbox-error";
import { TOOLS, type Tool, type Toolchain } from "./types";

const VERSION = /(?:LLVM|clang) version (\d+)((?:\.\d+)*\w*)/;
/** The lines of a banner that are the same on every machine. */
const BUILD_LINE = /^.*(?:(?:LLVM|clang) version|build\b|Build config).*$/gm;
const PROBE_CAPS = { wallSeconds: 30 };

const banners = new Map<string, { stamp: string; banner: string }>();

function isProgram(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}

async function bannerOf(folder: string, tool: Tool, rocmRoot: string | undefined): Promise<string> {
  const path = join(folder, tool);
  const { mtimeMs, ctimeMs, size } = await stat(path);
  const stamp = [await realpath(path), mtimeMs, ctimeMs, size].join();
  const known = banners.get(path);
  if (known?.stamp === stamp) return known.banner;

  const job = { installation: { folder, rocmRoot }, argv: [path, "--version"] };
  const { output } = await runSandboxed(job, { hidden: [], caps: PROBE_CAPS }).catch((error: unknown) => {
    const isShut = error instanceof SandboxError && /Permission denied/.test(error.detail) && process.getuid?.() === 0;
    throw isShut ? new Error("Under root, compilers run as the user nobody, who may not read it.") : error;
  });
  if (!VERSION.test(output)) throw new Error(`\`${tool} --version\` names no LLVM version.`);
  banners.set(path, { stamp, banner: output });
  return output;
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
export async function describeToolchain(folder: string): Promise<Toolchain> {
  const tools: Tool[] = [];
  for (const tool of TOOLS) if (await isProgram(join(folder, tool))) tools.push(tool);
  if (tools.length === 0) throw new Error("It has no program named llc, clang or opt.");

  const root = await rocmRootOf(folder);
  let banner = "";
  // llc and opt say the same: whether assertions are on. Only clang names the commit.
  for (const tool of tools.filter((each) => each !== "opt" || !tools.includes("llc"))) {
    banner += await bannerOf(folder, tool, root);
  }
  const [, major = "", rest = ""] = VERSION.exec(banner) ?? [];
  const isRocm = root !== undefined || /\bAMD (?:clang|LLVM)|\broc-\d/.test(banner);
  const rocmVersion = isRocm ? await rocmVersionOf(root, banner) : null;
  const hasAssertions = /with assertions|\+assertions/.test(banner);
  const vendor = isRocm ? "rocm" : "llvm";
  const build = createHash("sha256")
    .update(`${banner.match(BUILD_LINE)}`)
    .digest("hex")
    .slice(0, 8);
  const name = rocmVersion ? `ROCm ${rocmVersion}` : `${isRocm ? "AMD " : ""}LLVM ${major}${rest}`;
  return {
    id: `${vendor}-${rocmVersion ?? major + rest}-${build}`,
    name: hasAssertions ? `${name} with assertions` : name,
    vendor,
    llvmMajor: Number(major),
    rocmVersion,
    hasAssertions,
    tools,
    canReduce: await isProgram(join(folder, "llvm-reduce")),
    folder,
    ...(root && { rocmRoot: root }),
  };
}
