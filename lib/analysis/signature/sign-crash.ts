import { passKey } from "../../catalog/passes";
import type { Crash } from "../types";
import { backEndOf, type Setting } from "./back-end";
import { describeFailure, type Failure, fileOf } from "./describe-failure";
import { BROAD_PASS, SHARED_FILE } from "./generic-failures";
import { shortId } from "./hash";
import { inputFileOf, tellingName } from "./input-names";
import { maskNumbers } from "./mask-message";
import { readStack, type Stack } from "./read-stack";
import { CRASH_KINDS, type Traits } from "./traits";

export interface Signature {
  id: string;
  name: string;
  /** Sharing it makes two crashes the same, unless their traits contradict each other. */
  isSpecific: boolean;
}

export interface SignedCrash {
  /** First the most specific of those that hold across builds and kernel names. */
  signatures: Signature[];
  traits: Traits;
  /** A run met it in place of the reported crash. The sightings and its fix say nothing of this one. */
  isOfOtherVersion?: boolean;
}

interface Parts {
  crash: Crash;
  failure: Failure;
  stack: Stack;
  pass: string | null;
  backEnd: string | null;
  subject: string | null;
  inputFile: string | null;
}

/** The names that a crash may have, each with whether it is specific. A falsy name does not apply. */
type Names = [name: string | false | null | undefined, isSpecific: boolean][];

const MAX_NAME_LENGTH = 200;
/** A verifier finds what an earlier pass broke. */
const VERIFIER_PASS = /verif/;

/** Case, spaces and quotes do not survive pasting and rewording: ATOMIC_LOAD_FMIN became AtomicLoadFMin. */
function idOf(name: string): string {
  return shortId(name.toLowerCase().replace(/[\s_'"`\\]/g, ""));
}

/** The id comes from the name alone, so a name holds nothing that only one of its issues says. */
function toSignature(name: string, isSpecific: boolean): Signature {
  const shown = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : name;
  return { id: idOf(`${isSpecific}${name}`), name: shown, isSpecific };
}

function namesOfDefect({ failure: { text, family, isSelection }, pass, backEnd }: Parts): Names {
  return [
    [isSelection && backEnd && `${text} for ${backEnd}`, true],
    [text, true],
    [!isSelection && pass && `${text} in ${pass}`, true],
    [family, false],
  ];
}

function namesOfCheck({ subject, failure: { text, family }, stack: { culprit }, pass }: Parts): Names {
  // The type of a cast is as common as the cast.
  const isAboutInput = subject !== null && !text.startsWith("Assertion");
  return [
    [culprit && `${text} in ${culprit}`, true],
    [isAboutInput && `${text} (${subject})`, true],
    [pass && `${text} in ${pass}`, !BROAD_PASS.test(pass ?? "")],
    [text, false],
    [family, false],
  ];
}

function namesOfSilence({ crash: { kind, tool }, failure: { text }, stack: { names }, pass }: Parts): Names {
  const place = pass ?? (kind === "signal" ? tool : null);
  return [
    [kind === "signal" && pass && names[0] && `${text} in ${pass} under ${names[0]}`, false],
    [place ? `${text} in ${place}` : text, false],
  ];
}

function isInCode({ kind, frames }: Crash): boolean {
  const isFatalError = frames.some(({ name }) => name?.endsWith("report_fatal_error"));
  return CRASH_KINDS.includes(kind) && !isFatalError;
}

/** It leaves the message out, since a build without assertions crashes silently at the same place. */
function namesOfPlace({ crash, stack: { culprit } }: Parts): Names {
  // UNREACHABLE prints its message on a line of its own, which a paste may lose.
  const site = crash.kind === "unreachable" && !SHARED_FILE.test(fileOf(crash) ?? "") && crash.message && crash.site;
  return [
    [isInCode(crash) && culprit && `Crash in ${culprit}`, true],
    [site && `Unreachable at ${site}`, true],
  ];
}

/** For crashes whose words say little. It holds only within one build. */
function namesOfBuild({ crash, failure, stack: { offsets } }: Parts): Names {
  return [
    [failure.says !== "defect" && isInCode(crash) && offsets.length > 0 && `Crash at ${offsets.join(" < ")}`, true],
  ];
}

/** A vague failure is the same one when the same program meets it again. */
function namesOfInput({ crash, failure: { text, says, isLimit }, pass, inputFile }: Parts): Names {
  if ((says === "defect" && !isLimit) || crash.kind === "runtime-fault") return [];
  const name = tellingName(crash.function);
  const words = says !== "nothing" && maskNumbers(text);
  return [
    [pass && name && `Failure in ${pass} on ${name}`, true],
    [words && name && `${words} on ${name}`, true],
    [words && inputFile && `${words} compiling ${inputFile}`, true],
  ];
}

const NAMES = { defect: namesOfDefect, check: namesOfCheck, nothing: namesOfSilence };

function signaturesOf(parts: Parts): Signature[] {
  const sign = (names: Names): Signature[] =>
    names.flatMap(([name, isSpecific]) => (name ? [toSignature(name, isSpecific)] : []));
  const lasting = sign([...NAMES[parts.failure.says](parts), ...namesOfPlace(parts)]);
  const specific = lasting.filter(({ isSpecific }) => isSpecific);
  const generic = lasting.filter(({ isSpecific }) => !isSpecific);
  const ofBuild = sign(namesOfBuild(parts));
  const others = parts.pass ? [...generic, ...ofBuild] : [...ofBuild, ...generic];
  return [...specific, ...others, ...sign(namesOfInput(parts))];
}

export function signCrash(crash: Crash, setting: Setting): SignedCrash {
  const failure = describeFailure(crash);
  const stack = readStack(crash.frames);
  const key = crash.pass && passKey(crash.pass);
  const pass = key && !VERIFIER_PASS.test(key) ? key : null;
  const backEnd = backEndOf(crash, setting);
  // One broken pass leaves its mark on whichever instruction comes next.
  const subject = crash.kind === "verifier" ? null : (crash.subject ?? null);
  return {
    signatures: signaturesOf({
      crash,
      failure,
      stack,
      pass,
      backEnd,
      subject,
      inputFile: inputFileOf(setting.command),
    }),
    traits: {
      kind: crash.kind,
      wording: failure.says === "nothing" ? null : idOf(failure.isLimit ? maskNumbers(failure.text) : failure.text),
      subject,
      file: fileOf(crash),
      site: crash.site,
      backEnd,
      pass,
      printedPass: pass && crash.pass,
      frames: stack.names,
    },
  };
}
