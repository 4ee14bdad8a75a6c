import { CC1, DRIVER, LLC, ONLY_SOUNDS_SO, OPT, PLAIN_VALUE, TOUCHES_FILES, TUNING } from "./allowed";
import { type Dialect, type Option, spell } from "./options";

const MAX_LENGTH = 4000;
const NAMES: Record<Dialect | "mllvm", RegExp[]> = {
  llc: [LLC, TUNING],
  opt: [OPT, TUNING],
  mllvm: [TUNING],
  driver: [DRIVER],
  cc1: [CC1],
};

function isInsideJob(path: string): boolean {
  return /^[\w.][\w./+ -]*$/.test(path) && !path.split("/").includes("..");
}

/** `option` is of `dialect`, or is what -mllvm hands on. */
export function isAllowed(option: Option, dialect: Dialect | "mllvm"): boolean {
  const spelled = spell(option);
  if (spelled.length > MAX_LENGTH || /[\p{Cc}\p{Zl}\p{Zp}]|\{file\}/u.test(spelled)) return false;
  const [, name, value = ""] = /^-([^=]+)(?:=(.*))?$/.exec(spelled) ?? [];
  if (!name) return false;

  if (dialect === "driver" || dialect === "cc1") {
    if (name === "D" || name === "U") return /^[A-Za-z_]/.test(value);
    if (["I", "isystem", "iquote", "include"].includes(name)) return isInsideJob(value);
    if (name === "mllvm") return isAllowed([value], "mllvm");
    if (name === "Xarch_device") return dialect === "driver" && isAllowed([value], "driver");
  }
  if (!NAMES[dialect].some((names) => names.test(name)) || !PLAIN_VALUE.test(value)) return false;
  // These list what the tool knows, and compile nothing.
  if (/^\+?(?:cpu)?help$/.test(value)) return false;
  if (name.startsWith("W") || ONLY_SOUNDS_SO.test(name)) return true;
  return !TOUCHES_FILES.test(name) && !(/^p(?:asses)?$/.test(name) && TOUCHES_FILES.test(value));
}
