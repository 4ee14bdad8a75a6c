import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { requireSignedIn } from "@/lib/accounts/actor";
import { requireVisibleIssue } from "@/lib/issues/visibility";
import { followIssue, getFollowing } from "@/lib/notifications/following";

export const GET = endpoint(async ({ viewer, id }) => {
  requireSignedIn(viewer);
  await requireVisibleIssue(viewer, id("number"));
  return getFollowing(viewer, id("number"));
});

export const PUT = endpoint(({ viewer, id }) => followIssue(viewer, id("number"), true));

export const DELETE = endpoint(({ viewer, id }) => followIssue(viewer, id("number"), false));

export const { POST, PATCH, OPTIONS } = otherMethods("GET", "PUT", "DELETE");
