import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { mintOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { bearerToken } from "@/app/_server/viewer";
import { createToken, listCredentials } from "@/lib/accounts/credentials";

export const GET = endpoint(async ({ viewer, request }) =>
  wholeList(await listCredentials(viewer, bearerToken(request.headers) ?? "")),
);

export const POST = endpoint(async (call) => {
  const token = await mintOnce(call, (input) => createToken(call.viewer, input.name, input));
  const made = (await listCredentials(call.viewer, token)).find(({ isCurrent }) => isCurrent);
  return { ...made, isCurrent: false, token };
}, 201);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
