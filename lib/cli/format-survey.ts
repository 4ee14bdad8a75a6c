import type { FoundToolchains } from "@/lib/compilers/find-toolchains";
import { programsOf } from "@/lib/compilers/programs";
import { HOW_TO_ADD_COMPILERS } from "@/lib/runs/advice";
import { printable } from "./printable";

export function formatSurvey({ toolchains, problems }: FoundToolchains): string {
  const lines = toolchains.map((each) => `  ${each.name}: ${programsOf(each).join(", ")} in ${each.folder}`);
  const heading =
    toolchains.length > 0 ? "The sandbox works, and these compilers run in it:" : "No compiler can be run here.";
  return printable([heading, ...lines, ...problems, HOW_TO_ADD_COMPILERS].join("\n"));
}
