import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { createOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { getOwnSearch, listSavedSearches, saveSearch } from "@/lib/saved-searches/saved-searches";

export const GET = endpoint(async ({ viewer }) => wholeList(await listSavedSearches(viewer)));

export const POST = endpoint(
  async (call) => getOwnSearch(call.viewer, await createOnce(call, (input) => saveSearch(call.viewer, input))),
  201,
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
