import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { requireSignedIn } from "@/lib/accounts/actor";
import { followedLabelIds } from "@/lib/notifications/following";
import { getMailSettings } from "@/lib/notifications/mail/address";

export const GET = endpoint(async ({ viewer }) => {
  requireSignedIn(viewer);
  const [mail, followedLabels] = await Promise.all([getMailSettings(viewer), followedLabelIds(viewer)]);
  return { ...viewer, limits: viewer.limits ?? null, mail, followedLabels };
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
