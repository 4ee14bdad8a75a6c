import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readBytes } from "@/app/_server/request-body";
import { receiveWebhook } from "@/lib/commits/receive-webhook";

// GitHub does not send a refused push again, so pushes are not counted.
export const POST = endpoint(async ({ request }) => receiveWebhook(request.headers, await readBytes(request)), 200, {
  rate: null,
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
