import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { mentionCandidates } from "./mentions";
import { renderMarkdown } from "./render-markdown";

const PLAIN_TAGS = "p br hr em strong s code blockquote ul h3 h4 h5 h6 table thead tbody tr summary".split(" ");
const ALIGN = { align: /^(left|center|right)$/ };
const ALLOWED: Record<string, Record<string, RegExp>> = {
  ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, {}])),
  a: {
    href: /^(https?:\/\/|mailto:|\/(?![/\\])|#|$)/i,
    title: /^/,
    rel: /^nofollow noopener noreferrer$/,
    class: /^mention$/,
  },
  img: { src: /^\/attachments\/[\w-]+\/raw$/, alt: /^/, title: /^/, loading: /^lazy$/ },
  input: { type: /^checkbox$/, disabled: /^$/, checked: /^$/, "aria-label": /\S/ },
  pre: { class: /^dump$/, tabindex: /^0$/ },
  details: { open: /^$/ },
  ol: { start: /^\d+$/ },
  li: { class: /^task$/ },
  th: ALIGN,
  td: ALIGN,
};
const VOID_TAGS = new Set(["br", "hr", "img", "input"]);
const TAG = /<(\/?)([a-z\d]+)((?: [a-z-]+="[^"<>]*")*)>/g;

const PIECES = [
  ...[
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "> ",
    "- ",
    "1. ",
    "- [x] ",
    "# ",
    "===",
    "```",
    "~~",
    "`",
    "*",
    "_",
  ],
  ...[
    "<details>",
    "<details open>",
    "</details>",
    "<summary>",
    "</summary>",
    "<summary><b>",
    "</b>",
    "<br>",
    "<!--",
    "-->",
    "<",
    ">",
    '"',
    "\\",
  ],
  ...["<script>", "<img src=x onerror=y>", "&lt;", "[", "]", "![", "](", ")", "[a]: ", "[a]", "|a|b|\n|:-|-:|\n", "|"],
  ...[
    "javascript:x",
    "data:image/png;base64,A",
    "//example.com",
    "/\\example.com",
    "https://example.com/",
    "/attachments/1/raw",
  ],
  ...["![a](/attachments/1/raw)", "![a](https://example.com/a)", "[a](/a 'b\"')", "#12", "@ada", "\x1b[1m", "word"],
  ...["Stack dump:", "$ llc a.ll", "#1 0x0000aaaa f()"],
];
const texts = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...PIECES), weight: 12 },
      { arbitrary: fc.string({ unit: "binary", maxLength: 4 }), weight: 1 },
    ),
    { maxLength: 60, size: "max" },
  )
  .map((pieces) => pieces.join(""));
const RUNS = { seed: 942, numRuns: 1500 };

test("any text gives only allowed tags and attributes, properly nested", () => {
  fc.assert(
    fc.property(texts, (text) => {
      const html = renderMarkdown(text, { logins: new Set(["ada"]) });
      const open: string[] = [];
      expect(html.replace(TAG, "")).not.toMatch(/[<>]/);
      for (const [, closing, tag = "", attributes = ""] of html.matchAll(TAG)) {
        expect(Object.keys(ALLOWED)).toContain(tag);
        for (const [, name = "", value] of attributes.matchAll(/ ([a-z-]+)="([^"]*)"/g)) {
          expect(value).toMatch(ALLOWED[tag]?.[name] ?? /(?!)/);
        }
        if (closing) expect(open.pop()).toBe(tag);
        else if (!VOID_TAGS.has(tag)) open.push(tag);
      }
      expect(open).toEqual([]);
    }),
    RUNS,
  );
});

test("looking up only the candidates loses no mention", () => {
  fc.assert(
    fc.property(texts, (text) => {
      const found = new Set(mentionCandidates(text).filter((login) => login === "ada"));
      expect(renderMarkdown(text, { logins: found })).toBe(renderMarkdown(text, { logins: new Set(["ada"]) }));
    }),
    RUNS,
  );
});

test.each(["> ", "- ", "[", "<details>", "<!--\n", "a*", "> # a\nb\n", "#1 0x0000aaaa\n"])(
  "a long run of %j keeps the text before it",
  (piece) => {
    expect(renderMarkdown(`First.\n\n${piece.repeat(5000)}`)).toMatch(/^<p>First\.<\/p>/);
  },
);

test.each([
  ["- a\n", 6],
  ["a\n", 2],
  ["`a` ", 2],
])("past the limit on its parts, a text of %j is shown as typed", (piece, parts) => {
  const text = (count) => `**<b>**\n\n${piece.repeat(count)}`;
  expect(renderMarkdown(text(LIMITS.markdownParts / parts - 10)).slice(0, 20)).toBe("<p><strong>&lt;b&gt;");
  const typed = text(LIMITS.markdownParts / parts);
  const escaped = typed.replace("<b>", "&lt;b&gt;");
  expect(renderMarkdown(typed) === `<pre tabindex="0"><code>${escaped}</code></pre>\n`).toBe(true);
});
