import { dialectOf, type Option, optionsOf, optionValue, spell, TARGET, wordsIn } from "./arguments/options";
import type { Command } from "./types";

const NAMES_PROCESSOR =
  /^-(?:mcpu|offload-arch|cuda-gpu-arch|amdgpu-target|target-cpu|march(?==(?:gfx|sm_|\{target\})))=(.*)$/;
const FORWARDED = /^-(?:Xclang|Xarch_device)=(.*)$/;
export const GPU_TRIPLE = /^(?:amdgcn|nvptx|r600)/;

export function isNvidia(target: string): boolean {
  return target.startsWith("sm_");
}

export function defaultTriple(target: string): string {
  return isNvidia(target) ? "nvptx64-nvidia-cuda" : "amdgcn-amd-amdhsa";
}

/** Whether it has the form of a processor, perhaps with features, as gfx90a:xnack+ has. */
export function isTargetName(target: string): boolean {
  return /^(?!(?:help|native)$)[a-z][\w-]{1,40}(?::[a-z-]{1,20}[+-]){0,4}$/.test(target);
}

export function tripleIn(options: Option[]): string | undefined {
  return optionValue(options, /^(?:m?triple|target)$/);
}

/** What each option says of the processor: null if nothing, and "" if it only leads to the option that does. */
function processorsNamed(options: Option[]): (string | null)[] {
  const spelled = options.map(spell).map((text) => FORWARDED.exec(text)?.[1]?.replace(/^--/, "-") ?? text);
  return spelled.map((text, index) => {
    if (text === "-target-cpu") return "";
    return spelled[index - 1] === "-target-cpu" ? text : (NAMES_PROCESSOR.exec(text)?.[1] ?? null);
  });
}

export function withoutProcessors(options: Option[]): Option[] {
  const named = processorsNamed(options);
  return options.filter((_, index) => named[index] === null);
}

/** The processors that the arguments name outright. */
export function targetsIn(command: Command): string[] {
  const named = processorsNamed(optionsOf(command)).flatMap((value) => value?.split(",") ?? []);
  return [...new Set(named.filter(isTargetName))];
}

function processorOption(command: Command, options: Option[]): Option {
  const dialect = dialectOf(command);
  if (dialect === "cc1") return ["-target-cpu", TARGET];
  if (dialect !== "driver") return [`-mcpu=${TARGET}`];
  const triple = tripleIn(options) ?? "";
  if (triple.startsWith("nvptx")) return [`-march=${TARGET}`];
  const isDirect = GPU_TRIPLE.test(triple) || /^(?:cl|ir)$/.test(optionValue(options, /^x$/) ?? "");
  return [`${isDirect ? "-mcpu" : "--offload-arch"}=${TARGET}`];
}

/** Makes the command name {target}, once, and no other processor. */
export function withTargetPlaceholder(command: Command): Command {
  const options = optionsOf(command);
  const first = processorsNamed(options).findIndex((value) => value !== null);
  const rest = withoutProcessors(options);
  const [flag = "", value] = options[first] ?? [];
  let placeholder = processorOption(command, options);
  if (first >= 0 && !flag.startsWith("-X")) {
    placeholder = value === undefined ? [flag.replace(/=.*/s, `=${TARGET}`)] : [flag, TARGET];
  }
  rest.splice(first >= 0 ? first : Number(dialectOf(command) === "cc1"), 0, placeholder);
  return { tool: command.tool, args: wordsIn(rest) };
}
