import { endpoint } from "@/app/_server/endpoint";
import { submitOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { askReporter } from "@/lib/triage/triage-inbox";

export const POST = endpoint((call) => submitOnce(call, (input) => askReporter(call.viewer, call.id("number"), input)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
