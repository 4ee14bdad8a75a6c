import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { reportCrash } from "@/lib/crash-reports/report-crash";

export const POST = endpoint(async ({ viewer, request }) => {
  const outcome = await reportCrash(viewer, await readJson(request));
  return Response.json(outcome, { status: outcome.isNew ? 201 : 200 });
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
