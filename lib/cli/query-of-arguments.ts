import { quote, term } from "@/lib/search/edit-query";
import { tokenize } from "@/lib/search/query-tokens";
import { fetchList } from "./remote";

const SPACED_TERM = /^(-?)(label|milestone|pass|function|frame):(.*)$/is;

function isPlain(text: string): boolean {
  return tokenize(text).every(({ type }) => type === "text");
}

async function areNames(key: string, values: string[]): Promise<boolean> {
  if (key !== "label" && key !== "milestone") return false;
  const { items } = await fetchList<{ name: string }>(`/${key}s`);
  return values.every((value) => items.some(({ name }) => name.toLowerCase() === value.toLowerCase()));
}

async function requote(argument: string, isAlone: boolean): Promise<string> {
  if (!/\S\s+\S/.test(argument) || /["“”]/.test(argument)) return argument;
  const [, sign, key = "", value = ""] = SPACED_TERM.exec(argument) ?? [];
  if (!key) return !isAlone && isPlain(argument) ? quote(argument) : argument;
  // Only the tracker can tell label:"good first issue" from "label:crash gfx942".
  const values = value.split(",");
  if (await areNames(key.toLowerCase(), values)) return `${sign}${key}:${values.map(quote).join()}`;
  return !isAlone && isPlain(value) ? sign + term(key, value) : argument;
}

/** Puts back the quotes that the shell took. An argument with spaces may also be a whole query. */
export async function queryOfArguments(args: string[]): Promise<string> {
  return (await Promise.all(args.map((argument) => requote(argument, args.length === 1)))).join(" ");
}
