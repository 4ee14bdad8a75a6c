import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { inboxQuerySchema } from "@/lib/api/request-schemas";
import { decodeCursor, encodeCursor } from "@/lib/db/cursor";
import { getInbox } from "@/lib/notifications/inbox";
import { idSchema, parseInput } from "@/lib/parse-input";

export const GET = endpoint(async ({ viewer, query }) => {
  const { unread, cursor } = parseInput(inboxQuerySchema, query);
  const { rows, older } = await getInbox(viewer, {
    onlyUnread: unread,
    before: cursor ? decodeCursor(idSchema, cursor) : undefined,
  });
  return { items: rows, next: older && encodeCursor(older) };
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
