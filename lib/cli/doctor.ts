import { surveyMachine } from "@/lib/runs/worker/registration";
import { formatSurvey } from "./format-survey";

export async function doctorCommand(): Promise<void> {
  const survey = await surveyMachine();
  console.log(formatSurvey(survey));
  if (survey.toolchains.length === 0 || survey.problems.length > 0) process.exitCode = 1;
}
