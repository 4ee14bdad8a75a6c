import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { addressChangeSchema } from "@/lib/api/request-schemas";
import { removeAddress, requestAddress } from "@/lib/notifications/mail/address";
import { parseInput } from "@/lib/parse-input";

export const PUT = endpoint(async ({ viewer, request }) =>
  requestAddress(viewer, parseInput(addressChangeSchema, await readJson(request)).address),
);

export const DELETE = endpoint(({ viewer }) => removeAddress(viewer));

export const { GET, POST, PATCH, OPTIONS } = otherMethods("PUT", "DELETE");
