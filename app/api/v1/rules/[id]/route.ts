import { endpoint } from "@/app/_server/endpoint";
import { withId } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { deleteRule, listRules, saveRule } from "@/lib/routing/rules";

export const PATCH = endpoint(async ({ viewer, id, request }) => {
  const { name, query, effect, target } = withId(await listRules(viewer), id("id"));
  await saveRule(viewer, id("id"), { name, query, effect, target, ...(await readJson(request)) });
  return withId(await listRules(viewer), id("id"));
});

export const DELETE = endpoint(({ viewer, id }) => deleteRule(viewer, id("id")));

export const { GET, POST, PUT, OPTIONS } = otherMethods("PATCH", "DELETE");
