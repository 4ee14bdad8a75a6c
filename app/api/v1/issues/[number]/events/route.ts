import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { getIssuePage } from "@/lib/issues/get-issue-page";

export const GET = endpoint(async ({ viewer, id }) => {
  const { timeline } = await getIssuePage(viewer, id("number"));
  return wholeList(
    timeline.flatMap((entry) =>
      "change" in entry
        ? {
            id: entry.eventId,
            actor: entry.actor,
            byRule: entry.byRule,
            createdAt: entry.createdAt,
            change: entry.change,
          }
        : [],
    ),
  );
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
