import { HOW_TO_ADD_COMPILERS } from "@/lib/runs/advice";
import type { Survey } from "@/lib/runs/worker/registration";
import { printable } from "./printable";

export function formatSurvey({ toolchains, problems }: Survey): string {
  const lines = toolchains.map(({ name, tools, canReduce, folder }) => {
    const programs = [...tools, ...(canReduce ? ["llvm-reduce"] : [])].join(", ");
    return `  ${name}: ${programs} in ${folder}`;
  });
  const heading =
    toolchains.length > 0 ? "The sandbox works, and these compilers run in it:" : "No compiler can be run here.";
  return printable([heading, ...lines, ...problems, HOW_TO_ADD_COMPILERS].join("\n"));
}
