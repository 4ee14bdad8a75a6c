import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { renameSchema } from "@/lib/api/request-schemas";
import { parseInput } from "@/lib/parse-input";
import { deleteSearch, getOwnSearch, renameSearch } from "@/lib/saved-searches/saved-searches";

export const PATCH = endpoint(async ({ viewer, id, request }) => {
  await renameSearch(viewer, id("id"), parseInput(renameSchema, await readJson(request)).name);
  return getOwnSearch(viewer, id("id"));
});

export const DELETE = endpoint(({ viewer, id }) => deleteSearch(viewer, id("id")));

export const { GET, POST, PUT, OPTIONS } = otherMethods("PATCH", "DELETE");
