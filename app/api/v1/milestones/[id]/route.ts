import { endpoint } from "@/app/_server/endpoint";
import { withId } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { deleteMilestone, listMilestones, saveMilestone } from "@/lib/milestones/milestones";

export const PATCH = endpoint(async ({ viewer, id, request }) => {
  const { name, description } = withId(await listMilestones(viewer), id("id"));
  await saveMilestone(viewer, id("id"), { name, description, ...(await readJson(request)) });
  return withId(await listMilestones(viewer), id("id"));
});

export const DELETE = endpoint(({ viewer, id }) => deleteMilestone(viewer, id("id")));

export const { GET, POST, PUT, OPTIONS } = otherMethods("PATCH", "DELETE");
