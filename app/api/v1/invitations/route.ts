import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { mintOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { createInvitation, listInvitations } from "@/lib/accounts/links";

export const GET = endpoint(async ({ viewer }) => wholeList(await listInvitations(viewer)));

export const POST = endpoint(
  async (call) => ({ url: await mintOnce(call, (input) => createInvitation(call.viewer, input)) }),
  201,
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
