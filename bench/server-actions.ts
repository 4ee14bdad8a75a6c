import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";
import { type Answer, send } from "./http";

const MANIFEST = path.join(packageRoot(), ".next/server/server-reference-manifest.json");
const actions = Object.entries<{ exportedName: string }>(JSON.parse(readFileSync(MANIFEST, "utf8")).node);

/** Posts to the page, as Next's client does. An action that changes the page answers with it too. */
export function postAction(
  pageUrl: string,
  cookie: string,
  name: string,
  args: unknown[],
  headers: Record<string, string> = {},
): Promise<Answer> {
  const [id] = actions.find(([, { exportedName }]) => exportedName === name) ?? assert.fail(`No action is ${name}.`);
  return send(pageUrl, {
    headers: {
      cookie,
      origin: new URL(pageUrl).origin,
      accept: "text/x-component",
      "content-type": "text/plain;charset=UTF-8",
      "next-action": id,
      ...headers,
    },
    body: JSON.stringify(args),
  });
}

/** A refused action also answers 200, so its result has to be read. */
export function actionValue<Value>(answer: Answer): Value {
  const result = /[\da-f]+:(\{"ok":.*)/.exec(answer.text())?.[1] ?? assert.fail("The action gave no result.");
  const { ok, value, message } = JSON.parse(result);
  assert(ok, message);
  return value;
}
