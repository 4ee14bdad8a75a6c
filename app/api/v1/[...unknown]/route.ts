import { errorResponse } from "@/app/_server/endpoint";
import { Refusal } from "@/lib/errors";

function notFound(): Response {
  return errorResponse(new Refusal("not-found", "The API has no such call."));
}

export { notFound as GET, notFound as POST, notFound as PUT, notFound as PATCH, notFound as DELETE };
