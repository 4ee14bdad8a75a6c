import { endpoint } from "@/app/_server/endpoint";
import { wholeList, withId } from "@/app/_server/lists";
import { createOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { listRules, saveRule } from "@/lib/routing/rules";

export const GET = endpoint(async ({ viewer }) => wholeList(await listRules(viewer)));

export const POST = endpoint(async (call) => {
  const id = await createOnce(call, (input) => saveRule(call.viewer, null, input));
  return withId(await listRules(call.viewer), id);
}, 201);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
