import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolveTargets } from "../../catalog/targets";
import { analyze } from "../analyze";
import { suggestTitle } from "../suggest-title";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const cases = ["reports", "dumps"].flatMap((folder) =>
  readdirSync(new URL(folder, import.meta.url))
    .filter((file) => file.endsWith(".txt"))
    .map((file) => `${folder}/${file.slice(0, -4)}`)
    .map((name) => ({ name, text: read(`${name}.txt`), facts: JSON.parse(read(`${name}.json`)).expect })),
);

test.each(cases)("$name", ({ text, facts }) => {
  expect(analyze(text)).toMatchObject(facts);
});

const factsOf = (text) => {
  const { evidence, conflicts, crashes, ...facts } = analyze(text);
  return { ...facts, crashes: crashes.map(({ span, ...crash }) => crash) };
};
const eachLine = (change) => (text) => text.split(/\r?\n/).map(change).join("\n");
const prefixed = (prefix) => eachLine((line) => prefix + line);

const DISGUISES = {
  "CRLF line ends": (text) => text.replace(/\r?\n/g, "\r\n"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "colour codes": eachLine((line) => `\x1b[1m${line.replace(/error|gfx|pass/g, "\x1b[0;1;31m$&\x1b[0m")}\x1b[0m`),
  quoting: prefixed("> "),
  "CI timestamps": prefixed("2026-03-01T10:20:30.1234567Z "),
  "docker's step prefix": prefixed("#14 12.34 "),
  "a subproject's tag": prefixed("[rocBLAS] "),
  "a worker's prefix": prefixed("(Worker_TP0 pid=71) ERROR 05-06 21:14:09 [core.py:82] "),
};

describe.each(Object.entries(DISGUISES))("with %s", (_, disguise) => {
  test("no fact changes", () => {
    for (const { name, text } of cases) expect(factsOf(disguise(text)), name).toEqual(factsOf(text));
  });
});

test("accented paths change no fact", () => {
  for (const { name, text, facts } of cases) {
    expect(analyze(text.replace(/([\\/])(home|Users|tmp|src|opt|usr)([\\/])/g, "$1$2$3Zoë-数据$3")), name).toMatchObject(facts);
  }
});

test("a crash is found in the middle of a long build log", () => {
  const noise = "[12/340] Building CXX object src/CMakeFiles/app.dir/io.cpp.o\n".repeat(5_000);
  for (const { name, text, facts } of cases.filter(({ name, facts }) => name.startsWith("dumps") && facts.kind)) {
    expect(analyze(noise + text + noise), name).toMatchObject(facts);
  }
});

test("the suggested title in front changes no fact", () => {
  const withoutCrashes = (text) => ({ ...factsOf(text), crashes: undefined });
  for (const { name, text } of cases) {
    const title = suggestTitle(analyze(text));
    if (title) expect(withoutCrashes(`${title}\n${text}`), name).toEqual(withoutCrashes(text));
  }
});

const SEEDED = { seed: 20_260_301, numRuns: 300 };
const anyCase = fc.constantFrom(...cases.map(({ text }) => text));
const anyDisguises = fc.subarray(Object.values(DISGUISES).slice(2), { maxLength: 3 });
const disguised = (text, disguises) => disguises.reduce((result, disguise) => disguise(result), text);

test("disguises change no fact when they are combined", () => {
  fc.assert(
    fc.property(anyCase, anyDisguises, (text, disguises) => {
      expect(factsOf(disguised(text, disguises))).toEqual(factsOf(text));
    }),
    SEEDED,
  );
});

test("evidence points at what it claims", () => {
  const bare = (text) => text.replace(new RegExp(String.raw`\x1b\[[\d;]*m`, "g"), "");
  fc.assert(
    fc.property(anyCase, anyDisguises, (original, disguises) => {
      const text = disguised(original, disguises);
      const analysis = analyze(text);
      for (const [fact, { span, line, excerpt }] of Object.entries(analysis.evidence)) {
        const quoted = bare(text.slice(span.start, span.end));
        expect(line).toBe(text.slice(0, span.start).split("\n").length);
        expect(excerpt).toContain(quoted.slice(0, 12).split(/[\r\n]/)[0].trim());
        if (fact === "pass" || fact === "function") expect(quoted).toContain(analysis[fact]);
        if (fact === "llvmMajor" || fact === "rocmVersion") expect(quoted).toContain(String(analysis[fact])[0]);
        if (fact === "optLevel") expect(quoted.at(-1)).toBe(analysis.optLevel[1]);
        if (fact === "targets") for (const id of resolveTargets(quoted)) expect(analysis.targets.join()).toContain(id);
      }
    }),
    SEEDED,
  );
});

test("any text is analysed, and its spans lie inside it", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("\n", "\r", "```", "\0", "\ud800", "\x1b[", "<br>", " \\\n"),
    fc.tuple(anyCase, fc.nat(2_000), fc.nat(600)).map(([text, start, length]) => text.slice(start, start + length)),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: "max" }), (pieces) => {
      const text = pieces.join("");
      const { evidence, conflicts, crashes, ...facts } = analyze(text);
      for (const { span } of [...Object.values(evidence), ...conflicts.map((conflict) => conflict.evidence), ...crashes]) {
        expect([0, span.start, span.end, text.length]).toEqual([0, span.start, span.end, text.length].sort((a, b) => a - b));
      }
      // Databases refuse NUL and half characters.
      expect(JSON.stringify([facts, evidence, crashes])).not.toMatch(/(?<!\\)\\u(?:0000|d[89a-f])/);
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
});
