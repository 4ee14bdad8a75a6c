import { type Advice, AMD_GPU, CLANG, NVIDIA_GPU, TOOLCHAINS, type Toolchain } from "./checklist-advice";
import { clean } from "./clean/clean";
import type { Line } from "./clean/line";
import { hasReproducer, isReproducerFile } from "./reproducer";
import { SHELL_PROMPT } from "./segment/segment";
import type { Analysis } from "./types";

export interface ChecklistItem {
  id: "gpu" | "version" | "command" | "reproducer";
  label: string;
  done: boolean;
  /** How to get the missing thing; null once it is there. */
  advice: string | null;
  /** A command, variable or flag to copy. */
  command: string | null;
}

const CRASH_FILE = /note: diagnostic msg: ((?:\/|[A-Z]:\\).{1,400}\.\w{1,5})$/;
const MAX_CRASH_FILES = 6;
const LINK = /https?:\/\/\S/;
const ANNOUNCES_CODE = /\brepro(?:duc\w+)?\b|\b(?:test ?case|source|code|example|project)\b/i;
const CODE_HOST =
  /https?:\/\/(?:godbolt\.org|gist\.|pastebin\.|drive\.google\.|(?:www\.)?dropbox\.|[\w-]{1,60}\.sharepoint\.|1drv\.ms)/;
const TOOL_OUTPUT = /PLEASE submit|Please report issues|[cf]lang version/;
const STARTS_PROGRAM =
  /^`?(?:[A-Z_]{2,60}=\S{0,200} ){0,8}(?:python3?|pytest|torchrun|julia|cargo|vllm|\.\/[\w./-]{1,100})(?: [-\w./]*[-.]\w| serve| build|`?$)/;
const NVIDIA = /\b(?:nvcc|ptxas|nvptx(?:64)?|nvidia|geforce)\b/i;
const AMD = /\b(?:rocm|hipcc|amdgcn|amdgpu|radeon)/i;

function toolchainOf(text: string, { tool }: Analysis): Toolchain {
  return (
    TOOLCHAINS.find((toolchain) => tool !== "python" && toolchain.tool?.test(tool ?? "")) ??
    TOOLCHAINS.find((toolchain) => toolchain.text?.test(text)) ??
    CLANG
  );
}

function linksToReproducer(lines: Line[]): boolean {
  const said = lines.map(({ text }) => text).filter((text) => text !== "" && !TOOL_OUTPUT.test(text));
  return said.some(
    (text, index) =>
      CODE_HOST.test(text) ||
      (LINK.test(text) && ANNOUNCES_CODE.test(`${said[index - 1] ?? ""} ${text.replace(/https?:\S+/g, "")}`)),
  );
}

function reproducerAdvice(lines: Line[], toolchain: Toolchain): Advice {
  const paths = [...new Set(lines.flatMap(({ text }) => CRASH_FILE.exec(text)?.[1] ?? []))].slice(0, MAX_CRASH_FILES);
  if (paths.length > 0) {
    const names = new Intl.ListFormat("en-GB").format(paths.map((path) => path.split(/[\\/]/).at(-1) ?? path));
    // The paths come from pasted text, so only plain ones go into a command that someone will run.
    const arePlain = paths.every((path) => /^[\w/.+:\\-]+$/.test(path));
    return {
      advice: `Attach the files that clang wrote for this crash: ${names}.`,
      command: arePlain ? `tar czf reproducer.tar.gz ${paths.join(" ")}` : null,
    };
  }
  if (!linksToReproducer(lines)) return toolchain.reproducer;
  return {
    advice:
      "Links expire or need an access request. Attach the reproducer itself, as a private attachment if it cannot be public.",
    command: null,
  };
}

function item(id: ChecklistItem["id"], label: string, done: boolean, advice: Advice): ChecklistItem {
  return { id, label, done, ...(done ? { advice: null, command: null } : advice) };
}

/** What a maintainer will ask for, and how to get each missing thing from the tool that failed. */
export function checklist(text: string, analysis: Analysis, attachedFileNames: string[]): ChecklistItem[] {
  const lines = clean(text);
  const toolchain = toolchainOf(text, analysis);
  const isNvidia = !AMD.test(text) && (analysis.cudaVersion !== null || NVIDIA.test(text));
  const versions = [analysis.rocmVersion, analysis.llvmMajor, analysis.compilerCommit, analysis.cudaVersion];
  // These bring their own compiler, so their version is the compiler's.
  const hasOwnCompiler = analysis.frameworks.some(({ name }) => /^(?:Triton|IREE|JAX|Mesa|Julia|Rust)$/.test(name));
  const hasCommand =
    analysis.command !== null ||
    attachedFileNames.some((name) => name.endsWith(".sh")) ||
    lines.some(({ text: line }) => STARTS_PROGRAM.test(line.replace(SHELL_PROMPT, "")));
  return [
    item("gpu", "GPU", analysis.targets.length > 0, isNvidia ? NVIDIA_GPU : AMD_GPU),
    item("version", "Version", hasOwnCompiler || versions.some((version) => version !== null), toolchain.version),
    item("command", "Command", hasCommand, toolchain.command),
    item(
      "reproducer",
      "Reproducer",
      attachedFileNames.some(isReproducerFile) || hasReproducer(text),
      reproducerAdvice(lines, toolchain),
    ),
  ];
}
