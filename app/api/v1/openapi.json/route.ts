import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { openApiDocument } from "@/lib/api/openapi";
import { settings } from "@/lib/settings";

export const GET = endpoint(async () => openApiDocument(settings().url));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
