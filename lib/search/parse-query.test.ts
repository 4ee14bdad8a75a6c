import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requiredTerms, stateInQuery, term, withState, withTerm } from "./edit-query";
import { parseQuery, type QueryNode } from "./parse-query";
import { QueryMistake } from "./query-mistake";
import { tokenize } from "./query-tokens";

const KEYS = ["is", "label", "target", "pass"];

function shape(node: QueryNode): string {
  if (node.type === "text") return `<${node.text}>`;
  if (node.type === "term") return `${node.key}=${node.values.map(({ text }) => text).join("|")}`;
  if (node.type === "not") return `not(${shape(node.part)})`;
  return `${node.type}(${node.parts.map(shape).join(" ")})`;
}

function mistakeIn(query: string) {
  try {
    parseQuery(query, KEYS);
    return null;
  } catch (error) {
    if (error instanceof QueryMistake) return error;
    throw error;
  }
}

describe("parsing", () => {
  test.each([
    ["", "and()"],
    ["a b OR c AND d", "or(and(<a> <b>) and(<c> <d>))"],
    ["a (b OR c) (d e)", "and(<a> or(<b> <c>) <d> <e>)"],
    ["a or b", "and(<a> <or> <b>)"],
    ['-a -(b c) -label:x -"d e"', "and(not(<a>) not(and(<b> <c>)) not(label=x) not(<d e>))"],
    ['LABEL:a,"b, c",d', "label=a|b, c|d"],
    ["pass:“Machine Sinking”", "pass=Machine Sinking"],
    [String.raw`"say \"no\" \\ \n"`, String.raw`<say "no" \ \n>`],
    ['"C:\\build\\"', "<C:\\build\\>"],
    ["error: cannot select", "and(<error:> <cannot> <select>)"],
    ["llvm::Foo pass::run", "and(<llvm::Foo> <pass::run>)"],
    ["https://example.com/a C:\\b", "and(<https://example.com/a> <C:\\b>)"],
    ["(main(int, char) OR x)", "or(<main(int, char)> <x>)"],
    ["t5 = load - 0x55d0c1a01000 --verbose", "and(<t5> <load> <--verbose>)"],
  ])("%s", (query, expected) => {
    expect(shape(parseQuery(query, KEYS))).toBe(expected);
  });

  test.each([
    ["a taget:gfx942", "taget:", '"taget:" is not a search term. Did you mean target:?'],
    ["lable:x", "lable:", '"lable:" is not a search term. Did you mean label:?'],
    ["label: x", "label:", "label: needs a value, with no space after the colon."],
    ['a "b c', '"b c', 'This quote is never closed. Did you mean "b c"?'],
    ["a (b", "(", "This parenthesis is never closed."],
    ["a) b", ")", "This parenthesis was never opened."],
    ["OR a", "OR", "OR needs a term before it."],
    ["a AND", "AND", "AND needs a term after it."],
    ["= %", "= %", "There is no word to search for: punctuation and addresses are not indexed."],
    [`${"(".repeat(9)}a${")".repeat(9)}`, "(", "Parentheses nest at most 8 deep."],
    [`${"a ".repeat(24)}z`, "z", "A query holds at most 24 terms. Quote a long message."],
  ])("the mistake in %s is marked", (query, place, message) => {
    const mistake = mistakeIn(query);
    expect([query.slice(mistake?.span.start, mistake?.span.end), mistake?.message]).toEqual([place, message]);
  });

  test("an open quote before many backslashes is refused without trying each way to pair them", () => {
    expect(mistakeIn(`"${"\\".repeat(900)}`)?.message).toMatch(/^This quote is never closed/);
  });

  test("any query is split without loss, and parses or has a mistake inside it", () => {
    const piece = fc.constantFrom(...'()-",:\\“” a'.split(""), " OR ", " AND ", "label:", "llvm::", "漢");
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 14 }), (query) => {
        const covered = tokenize(query).map(({ span }) => query.slice(span.start, span.end));
        expect(covered.join("").replaceAll(" ", "")).toBe(query.replaceAll(" ", ""));
        const span = mistakeIn(query)?.span;
        if (span) expect(query.slice(span.start, span.end)).not.toBe("");
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("editing", () => {
  test.each([
    ["", "x", "label:x"],
    ["a label:old b", "x y", 'a b label:"x y"'],
    ["label:a b label:c", null, "b"],
    ["-label:a (label:b c)", "x", "-label:a (label:b c) label:x"],
    ["label:a OR b", "x", "(label:a OR b) label:x"],
    ["label:a AND b", null, "b"],
    ["a AND label:b", "x", "a label:x"],
    ["a AND label:b AND label:c AND d", null, "a AND d"],
    ["label:a AND label:b AND c", null, "c"],
  ])("%s with the label %s is %s", (query, label, expected) => {
    expect(withTerm(query, "label", label)).toBe(expected);
  });

  test("the state is read and replaced, and other is: terms stay", () => {
    expect([stateInQuery("a state:CLOSED"), stateInQuery("-is:open"), stateInQuery("is:open OR a")]).toEqual([
      "closed",
      undefined,
      undefined,
    ]);
    expect(withState("is:confidential state:open a", "closed")).toBe("is:confidential a is:closed");
  });

  test("any value comes back from the term that was written for it", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'()-",:/\\ a'), minLength: 1 }), (value) => {
        expect(requiredTerms(`${term("label", value)} "b"`)).toMatchObject([{ values: [{ text: value }] }]);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});
