import { anyOf, sequence } from "../pattern";
import { type FailureFormat, MESSAGE, message } from "./format";

const SUMMARY = anyOf([
  /(?:[\w.-]+ )?(?:frontend )?command failed with exit code \d+|Failures have been detected.{0,60}/,
  /ld returned \d.{0,20}|builder for .{1,200}|could not compile .{1,100}|subprocess-exited-with-error/,
]);

const DIAGNOSTIC = {
  nvidia: sequence([/(?<tool>ptxas|nvlink|nvcc)(?: .{1,300}, line \d+;)? error {0,8}: /, MESSAGE]),
  located: sequence([/[\w)>+] ?: (?:fatal |catastrophic )?error(?: [A-Z#]{1,4}\d{1,5}(?:-D)?)?: /, MESSAGE]),
  bare: sequence([/(?:^|`|\] ?|^\d{1,4}: )(?:fatal error|Fatal Error|error(?:\[E\d+\])?): /, MESSAGE]),
  mesa: sequence([/LLVM triggered Diagnostic Handler: |(?=Illegal instruction detected: )/, MESSAGE]),
  backend: /^\S{1,300}:\d+:\d+: (?<message>in function .{1,1000})/,
  linker: /(?<message>undefined reference to .{1,300})/,
  justInTime: /(?<message>(?:InvalidIRError|OutOfResources): .{1,300})/,
  processor: /(?<message>'[\w+-]{1,30}' is not a recognized processor)/,
};

export const DIAGNOSTIC_FORMATS: FailureFormat[] = [
  { source: "error message", kind: "diagnostic", patterns: [sequence([/error: /, message(SUMMARY)])], isEcho: true },
  { source: "error message", kind: "diagnostic", patterns: Object.values(DIAGNOSTIC) },
  {
    source: "error message",
    kind: "diagnostic",
    patterns: [
      /(?<message>\d{1,6} errors? (?:generated|detected in the compilation)|CMake Error at .{1,200})/,
      /(?<message>(?:HIP|NV)RTC_ERROR_COMPILATION|CL_BUILD_PROGRAM_FAILURE|AMD_COMGR_ACTION_\w{1,60}: ERROR)/,
      /(?<message>(?<tool>ptxas) exited with non-zero error code \d+)/,
      /(?<message>Pipeline failed while executing) \[/,
    ],
    isEcho: true,
  },
  {
    source: "exception",
    kind: "diagnostic",
    patterns: [
      sequence([/^(?:[\w.]{0,100}[a-z](?:Error|Exception|Failed)|ERROR|Error|\w{1,20} [Ee]rror): /, MESSAGE]),
      /(?<message>[\w+.-]{1,60}: (?:command )?not found$|^ninja: build stopped)/,
    ],
    isEcho: true,
    needsOwnLine: true,
  },
];
