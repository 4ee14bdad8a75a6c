import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { listPeople } from "@/lib/accounts/people";

export const GET = endpoint(async ({ viewer, query }) => wholeList(await listPeople(viewer, query.login ?? "")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
