/** Reads `#12` and `@name` at a position, and tells them from the same marks in IR, frames and addresses. */

const MAX_LOGIN_LENGTH: number = 39;
/** How far back on its line a reference's context is read. */
const CONTEXT_LENGTH: number = 160;

const ISSUE_NUMBER: RegExp = /#([1-9]\d{0,8})(?![\p{L}\d_]|\.\d)/uy;
const NAME: RegExp = /@([A-Za-z\d][\w.-]{0,60})/y;

/** Inside a word, a path, an address or a query, unless the slash only separates two references. */
const INSIDE_WORD: RegExp = /(?:[A-Za-z\d_=&?%$+.@#\\]|\/(?<!(?:^|\s)[#@][\w.-]+\/))$/;

const BEFORE_NON_ISSUE: RegExp =
  /(?:\b(?:frames?|attributes?|thread|operand|argument) |@[\w.$]+\(.*\)(?: \w+_addr| nounwind| #\d+)* )$/i;
const AFTER_NON_ISSUE: RegExp = /^(?::? +0x[\da-f]| = \{| +(?:in )?[\w~]+::| +\w+ \(.*\) (?:at|from) )/;

const BEFORE_GLOBAL: RegExp =
  /(?:'|\b(?:void|ptr|i\d+|half|bfloat|float|double|func|addrspace\(\d+\))\** |[\])}]\* |x \w+> )$/;
const AFTER_GLOBAL: RegExp = /^(?:[(@$]| = |\/[^@])/;

export function issueNumberAt(text: string, position: number): string | undefined {
  ISSUE_NUMBER.lastIndex = position;
  const number: string | undefined = ISSUE_NUMBER.exec(text)?.[1];
  if (number === undefined) return undefined;
  return standsAlone(text, position, number.length, BEFORE_NON_ISSUE, AFTER_NON_ISSUE) ? number : undefined;
}

/** Every number that may be a reference, without the cost of rendering. */
export function issueCandidates(text: string): string[] {
  return [...text.matchAll(/#/g)].flatMap(({ index }) => issueNumberAt(text, index) ?? []);
}

/** The login as it was typed. */
export function loginAt(text: string, position: number): string | undefined {
  NAME.lastIndex = position;
  const login: string | undefined = NAME.exec(text)?.[1]?.replace(/[._-]+$/, "");
  if (login === undefined || login.length > MAX_LOGIN_LENGTH) return undefined;
  return standsAlone(text, position, login.length, BEFORE_GLOBAL, AFTER_GLOBAL) ? login : undefined;
}

function standsAlone(text: string, position: number, length: number, notBefore: RegExp, notAfter: RegExp): boolean {
  const context: string = text.slice(Math.max(0, position - CONTEXT_LENGTH), position);
  const before: string = context.slice(context.lastIndexOf("\n") + 1);
  const end: number = position + 1 + length;
  return !INSIDE_WORD.test(before) && !notBefore.test(before) && !notAfter.test(text.slice(end, end + CONTEXT_LENGTH));
}
