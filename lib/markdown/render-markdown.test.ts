import { describe, expect, test } from "vitest";
import { renderMarkdown } from "./render-markdown";

const REL = 'rel="nofollow noopener noreferrer"';
const flat = (text: string) => renderMarkdown(text).replaceAll("\n", "");

test.each([
  ["a\nb", "<p>a<br>b</p>"],
  ["a<br>b<BR />\nc", "<p>a<br>b<br>c</p>"],
  [
    "~~a~~ **b** *c* _d_ **`e`**",
    "<p><s>a</s> <strong>b</strong> <em>c</em> <em>d</em> <strong><code>e</code></strong></p>",
  ],
  ["\\*a\\* b\\_c", "<p>*a* b_c</p>"],
  ["<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"],
  ["# a\n### b", "<h3>a</h3><h4>b</h4>"],
  ["> a\nb", "<blockquote><p>a<br>b</p></blockquote>"],
  ["### Form field", "<h3>Form field</h3>"],
  ["|a|\n|-:|", '<table><thead><tr><th align="right">a</th></tr></thead></table>'],
  [
    "- [x] Try `-O0`\n- [ ] Reduce",
    '<ul><li class="task"><input type="checkbox" disabled="" checked="" aria-label="Try -O0"> Try <code>-O0</code></li>' +
      '<li class="task"><input type="checkbox" disabled="" aria-label="Reduce"> Reduce</li></ul>',
  ],
])("renders %j", (text, html) => {
  expect(flat(text)).toBe(html);
});

test.each([
  "Mark it __device__ or __launch_bounds__(256)",
  "It computes a*b*c and 2**8 or 3**4",
  "Pass int *p and float* q, or (void*)a and (void*)b",
  "Try std::vector<int> or std::vector<std::string>",
  "See C:\\Users\\x\\_build\\.cache and \\\\server\\share",
  "See C:\\Program Files\\AMD\\_old",
  "In _ZN5queue4pushEPiS0_ again",
  "Send tmp/*.ll and out/*.bc",
  "Calling table[i](x) fails",
  "Open kernel.cc, build.sh, www.example.com or mail a@example.com",
  "[a](javascript:alert(1)) [b](//example.com)",
])("shows %j as typed", (text) => {
  expect(flat(text)).toBe(`<p>${text.replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</p>`);
});

describe("links and images", () => {
  test.each([
    [
      "See https://example.com/a_b_.c.",
      `See <a href="https://example.com/a_b_.c" ${REL}>https://example.com/a_b_.c</a>.`,
    ],
    ["[a](/issues/3)", '<a href="/issues/3">a</a>'],
    ["![plot](/attachments/7/raw)", '<img src="/attachments/7/raw" alt="plot" loading="lazy">'],
    ["![plot](https://example.com/p.png)", `<a href="https://example.com/p.png" ${REL}>plot</a>`],
    ["![](/attachments/../raw)", '<a href="/attachments/../raw">/attachments/../raw</a>'],
    ["[![ci](https://example.com/b.svg)](https://example.com)", `<a href="https://example.com" ${REL}>ci</a>`],
  ])("%j", (text, html) => {
    expect(flat(text)).toBe(`<p>${html}</p>`);
  });
});

describe("details", () => {
  test.each([
    [
      "<details>\n<summary>Log</summary>\n\n**a**\n</details>",
      "<details><summary>Log</summary><p><strong>a</strong></p></details>",
    ],
    [
      "<details open><summary>`a`</summary>b</details>",
      '<details open=""><summary><code>a</code></summary><p>b</p></details>',
    ],
    ["<details>\n<summary>\nLog\n</summary>\na", "<details><summary>Log</summary><p>a</p></details>"],
    ["> <details>\n> a\n\nb\n</details>", "<blockquote><details><p>a</p></details></blockquote><p>b</p>"],
    ["<summary>a</summary>", "<p>a</p>"],
    ["Use `<details>` here", "<p>Use <code>&lt;details&gt;</code> here</p>"],
    ['<details onclick="x">', "<p>&lt;details onclick=&quot;x&quot;&gt;</p>"],
  ])("%j", (text, html) => {
    expect(flat(text)).toBe(html);
  });
});

test.each([
  ["<b>Full log</b>", "<strong>Full log</strong>"],
  ["<H3><i>a</i> of <code>b<int></code></H3>", "<strong><em>a</em> of <code>b&lt;int&gt;</code></strong>"],
  ["Vec<b> and </i>", "Vec&lt;b&gt; and &lt;/i&gt;"],
  ["`<b>a</b>` &lt;b>a</b>", "<code>&lt;b&gt;a&lt;/b&gt;</code> &lt;b&gt;a&lt;/b&gt;"],
  ['<b onclick="x">a</b>', "&lt;b onclick=&quot;x&quot;&gt;a&lt;/b&gt;"],
  ["<b>a</b>".repeat(11), "&lt;b&gt;a&lt;/b&gt;".repeat(11)],
  ["<b>a ~~b</b> c~~", "&lt;b&gt;a <s>b&lt;/b&gt; c</s>"],
])("the summary %j", (text, html) => {
  expect(flat(`<details>\n<summary>${text}</summary>`)).toBe(`<details><summary>${html}</summary></details>`);
});

describe("comments", () => {
  test.each([
    ["a\n<!-- Describe it.\n\nhipcc --version\n-->\nb", "<p>a</p><p>b</p>"],
    ["<!-- a --> b", "<p>&lt;!-- a --&gt; b</p>"],
    ["<!-- never closed\nb", "<p>&lt;!-- never closed<br>b</p>"],
    ["```\n<!-- a -->\n```", '<pre tabindex="0"><code>&lt;!-- a --&gt;</code></pre>'],
  ])("%j", (text, html) => {
    expect(flat(text)).toBe(html);
  });
});

test.each([
  ["quotations", `${">".repeat(150)} deepest`],
  ["lists", `${"- ".repeat(150)}deepest`],
  ["both", `> ${"1. > ".repeat(150)}deepest`],
])("nothing is lost in or after deeply nested %s", (_, nested) => {
  expect(flat(`${nested}\n\nafterwards`)).toMatch(/deepest<\/code><\/pre>.*<p>afterwards<\/p>$/);
});
