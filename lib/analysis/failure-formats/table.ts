import { anyOf } from "../pattern";
import { CAUSE_FORMATS } from "./causes";
import { DIAGNOSTIC_FORMATS } from "./diagnostics";
import type { FailureFormat } from "./format";
import { DEVICE_ASSERTION_FORMAT, GPU_FAULT_FORMAT } from "./gpu-faults";
import { SIGNAL_FORMATS } from "./signals";

const NO_FAILURE: FailureFormat = {
  source: "warning or failed comparison",
  kind: null,
  patterns: [
    /^(?:\S{1,400} )?(?:warning|note|remark): (?!.*error: )/,
    /^AssertionError\b|^(?:max|mean|abs|rel|l2)\w{0,10}[ _]error/i,
  ],
};

/** The first pattern that matches a line decides, so special wordings stand before general ones. */
export const FAILURE_FORMATS: FailureFormat[] = [
  NO_FAILURE,
  DEVICE_ASSERTION_FORMAT,
  ...CAUSE_FORMATS,
  GPU_FAULT_FORMAT,
  ...SIGNAL_FORMATS,
  ...DIAGNOSTIC_FORMATS,
];

/** Every format holds one of these words. Most lines hold none, and are spared the table. */
export const MAY_BE_FAILURE = anyOf(
  [
    /(?<!-We|-fe)rror|fail|fatal|assert|unreachable|abort|(?<!de)fault|(?<!un|as|de)sig|exc(?!eptions)|dump(?!dir)/,
    /machine code|broken|verif|select|panick|timeout|!$/,
    /illegal|undefined ref|terminate|died|recognized|image is|invalid __|outofres|sanitizer|diagnostic|trap|violation/,
    /not found|in function|转储|fehler|erreur/,
  ],
  "i",
);
