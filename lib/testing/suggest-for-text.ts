import type { Viewer } from "../accounts/actor";
import { type Suggestion, suggestForDraft } from "../duplicates/suggestions";
import { factsOfText } from "../facts/readings";

/** What `POST /similar` answers. */
export function suggestForText(viewer: Viewer, text: string): Promise<Suggestion[]> {
  return suggestForDraft(viewer, text, factsOfText(text));
}
