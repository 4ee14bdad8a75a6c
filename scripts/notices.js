import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

const PREFACE = `Icebox's build holds code, styles, fonts and icons from other packages. These are the notices of
the packages that it was built with. Many are tools, of which the build holds nothing.
`;

const NOTICE = /licen[cs]e|copying|notice/i;
const NOT_PROSE = /\.([cm]?[jt]sx?|json|map|gz|svg)$/;

/**
 * The licence notices of every installed package. Next reports only what it bundles for the server,
 * so a shorter list could miss what reaches the browser.
 * @param {string} root
 * @returns {string}
 */
export function collectNotices(root) {
  /** @type {Record<string, { version: string, license?: string, os?: string[], cpu?: string[] }>} */
  const packages = JSON.parse(readFileSync(path.join(root, "package-lock.json"), "utf8")).packages;
  /** @type {Map<string, string[]>} */
  const sourcesByText = new Map();
  for (const [place, { version, license = "no licence declared", os, cpu }] of Object.entries(packages)) {
    const folder = path.join(root, place);
    // A binary for one platform is never bundled.
    if (place === "" || os || cpu || !existsSync(folder)) continue;
    const name = place.replace(/.*node_modules\//, "");
    for (const { file, text } of readNotices(folder)) {
      sourcesByText.set(text, [...(sourcesByText.get(text) ?? []), `${name} ${version} (${license}): ${file}`]);
    }
  }
  const sections = Array.from(sourcesByText, ([text, sources]) => `${[...new Set(sources)].join("\n")}\n\n${text}\n`);
  return [PREFACE, ...sections].join(`\n${"=".repeat(100)}\n`);
}

/**
 * Looks at every depth, since a package such as Next carries copies of others.
 * @param {string} folder
 * @returns {{ file: string, text: string }[]}
 */
function readNotices(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => NOTICE.test(file) && !NOT_PROSE.test(file) && !file.startsWith("node_modules/"))
    .filter((file) => statSync(path.join(folder, file)).isFile())
    .sort();
  const notices = files.map((file) => ({ file, text: readFileSync(path.join(folder, file), "utf8").trim() }));
  return files.some((file) => path.dirname(file) === ".") ? notices : [readStatement(folder), ...notices];
}

/**
 * What a package with no licence file says instead.
 * @param {string} folder
 * @returns {{ file: string, text: string }}
 */
function readStatement(folder) {
  const readme = readdirSync(folder).find((file) => /^readme(\.md)?$/i.test(file));
  const section = readme && readFileSync(path.join(folder, readme), "utf8").match(/^#+ *licen[cs]e.*/ims);
  if (section) return { file: readme, text: section[0].trim() };

  /** @type {{ author?: string | { name: string } }} */
  const { author = "not named" } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const name = typeof author === "string" ? author : author.name;
  return { file: "package.json", text: `Published without the text of its licence. Author: ${name}` };
}
