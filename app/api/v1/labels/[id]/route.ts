import { endpoint } from "@/app/_server/endpoint";
import { withId } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { deleteLabel, listLabels, saveLabel } from "@/lib/labels/labels";

export const PATCH = endpoint(async ({ viewer, id, request }) => {
  const { name, color, description } = withId(await listLabels(viewer), id("id"));
  await saveLabel(viewer, id("id"), { name, color, description, ...(await readJson(request)) });
  return withId(await listLabels(viewer), id("id"));
});

export const DELETE = endpoint(({ viewer, id }) => deleteLabel(viewer, id("id")));

export const { GET, POST, PUT, OPTIONS } = otherMethods("PATCH", "DELETE");
