import { PASS_CRASHES } from "./pass-crashes";
import { REGISTER_FAILURES } from "./register-failures";
import { RUN_TIME_FAILURES } from "./run-time-failures";
import type { SampleIssue } from "./sample-issue";
import { SELECTION_FAILURES } from "./selection-failures";
import { SLOW_CODE } from "./slow-code";
import { TOOLCHAIN_FAILURES } from "./toolchain-failures";

/** Oldest first. They are invented: none is a claim about a real release. */
export const SAMPLE_ISSUES: SampleIssue[] = [
  ...SELECTION_FAILURES,
  ...REGISTER_FAILURES,
  ...PASS_CRASHES,
  ...RUN_TIME_FAILURES,
  ...SLOW_CODE,
  ...TOOLCHAIN_FAILURES,
].sort((a: SampleIssue, b: SampleIssue): number => b.daysAgo - a.daysAgo);
