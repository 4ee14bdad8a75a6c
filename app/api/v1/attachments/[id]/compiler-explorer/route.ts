import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { findExplorerLink } from "@/lib/compiler-explorer/explorer-link";

export const GET = endpoint(async ({ viewer, id }) => ({ link: await findExplorerLink(viewer, id("id")) }));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
