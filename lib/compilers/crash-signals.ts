import { constants } from "node:os";

const { SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGTRAP } = constants.signals;

/** By number, as a shell words them. A pasted crash ends so, and a compiler without a crash handler leaves no more. */
export const CRASH_SIGNALS: ReadonlyMap<number, string> = new Map([
  [SIGSEGV, "Segmentation fault"],
  [SIGABRT, "Aborted"],
  [SIGBUS, "Bus error"],
  [SIGILL, "Illegal instruction"],
  [SIGFPE, "Floating point exception"],
  [SIGTRAP, "Trace/breakpoint trap"],
]);
