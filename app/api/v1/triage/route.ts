import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { triageQuerySchema } from "@/lib/api/request-schemas";
import { parseInput } from "@/lib/parse-input";
import { getTriageInbox } from "@/lib/triage/triage-inbox";

export const GET = endpoint(async ({ viewer, query }) => {
  const { q, from } = parseInput(triageQuerySchema, query);
  const { total, isCapped, queue, current } = await getTriageInbox(viewer, q, from);
  return {
    total,
    isCapped,
    queue,
    current: current && {
      number: current.page.issue.number,
      suggestions: current.suggestions,
      question: current.question,
    },
  };
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
