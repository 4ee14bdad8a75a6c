import type { Answer, Call } from "./calls";
import type { Caller, Site } from "./site";

export type Sweep = { call: Call; answer: Answer }[];

export async function sweep(site: Site, caller: Caller, calls: Call[]): Promise<Sweep> {
  const answers: Sweep = [];
  for (const call of calls) answers.push({ call, answer: await site.ask(caller, call) });
  return answers;
}

/** A marker that the request holds may come back: that tells the caller nothing. */
export function markersIn(answers: Sweep, markers: string[]): { marker: string; call: string }[] {
  return answers.flatMap(({ call: { label }, answer }) => {
    const shown = `${[...answer.headers].join()}${answer.text}`.toLowerCase();
    return markers
      .filter((marker) => shown.includes(marker.toLowerCase()) && !label.includes(marker))
      .map((marker) => ({ marker, call: label }));
  });
}

export function markersMissingFrom(answers: Sweep, markers: string[]): string[] {
  const found = new Set(markersIn(answers, markers).map(({ marker }) => marker));
  return markers.filter((marker) => !found.has(marker));
}

/** What an answer says, less what differs from one request to the next. */
function gistOf({ status, headers, text }: Answer): string[] {
  const head = [String(status), headers.get("location") ?? ""];
  if (!/html|x-component/.test(headers.get("content-type") ?? "")) return [...head, ...text.split(",")];
  const nonce = /'nonce-(.+?)'/.exec(headers.get("content-security-policy") ?? "")?.[1] ?? "";
  // React numbers and sends the rows of its data as they are ready, and Next gives some a random key.
  const words = text
    .replaceAll(nonce, "")
    .replace(/just now|\d+ \w+ ago|"[\w-]{21}[mv]"/g, "")
    .replace(/"\]\)<\/script><script nonce="">self\.__next_f\.push\(\[1,"/g, "")
    .replace(/\$[A-Z@]?[\da-f]+\b|(?<=^|\n|\\n)[\da-f]+:|[\da-f]+:T[\da-f]+,/g, "")
    .match(/[\w.-]+/g);
  return [...head, ...(words ?? []).sort()];
}

function without(words: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const word of others) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => (left.set(word, (left.get(word) ?? 0) - 1).get(word) as number) < 0);
}

/** The calls that two sweeps answer differently, each with a sample of the difference. */
export function differences(before: Sweep, after: Sweep): { call: string; gone: string; added: string }[] {
  return before.flatMap(({ call, answer }) => {
    const later = after.find((each) => each.call === call) as Sweep[number];
    const [was, is] = [gistOf(answer), gistOf(later.answer)];
    if (was.join() === is.join()) return [];
    const sample = (words: string[]): string => words.join(" ").slice(0, 200);
    return { call: call.label, gone: sample(without(was, is)), added: sample(without(is, was)) };
  });
}
