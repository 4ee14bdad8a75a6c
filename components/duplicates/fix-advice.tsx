import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Suggestion } from "@/lib/duplicates/suggestions";

function issueLink({ number }: Suggestion): ReactNode {
  return (
    <a href={`/issues/${number}`} target="_blank" rel="noopener" className="link">
      #{number}
    </a>
  );
}

/** Whether the crash is known or already fixed, in one sentence. */
export function FixAdvice({ suggestions }: { suggestions: Suggestion[] }): ReactNode {
  const same = suggestions.filter(({ match }) => match === "same-crash");
  const withStatus = (type: string): Suggestion | undefined => same.find(({ fix }) => fix?.type === type);
  // While a report of the crash is open, an older fix has not been the end of it.
  const open = same.find(({ state }) => state === "open");
  const best =
    withStatus("lacks-fix") ??
    open ??
    withStatus("has-fix") ??
    withStatus("unknown") ??
    same[0] ??
    suggestions.find(({ fix }) => fix && fix.type !== "has-fix");
  if (!best) return null;

  const { fix } = best;
  const say = (tone: "success" | "warning" | "info", lead: string, rest: ReactNode): ReactNode => (
    <Notice tone={tone}>
      <b className="font-semibold">{lead}</b> {rest}
    </Notice>
  );
  if (best.match === "similar")
    return say("info", `Possibly fixed in ${fix?.fixedIn}.`, <>{issueLink(best)} failed alike in the same pass.</>);
  if (fix?.type === "lacks-fix") {
    return say(
      "success",
      `Already fixed in ${fix.fixedIn}.`,
      <>
        This is the crash of {issueLink(best)}. You are on {fix.version}: move to {fix.moveTo}.
      </>,
    );
  }
  if (best === open)
    return say(
      "info",
      "This crash is known.",
      <>It is open as {issueLink(best)}. Add your report to it below, and you will hear when it is fixed.</>,
    );
  if (fix?.type === "has-fix") {
    return say(
      "warning",
      "Possible regression.",
      <>
        This is the crash of {issueLink(best)}, fixed in {fix.fixedIn}, and you are on {fix.version}. Please file it.
      </>,
    );
  }
  if (fix)
    return say(
      "success",
      `Fixed in ${fix.fixedIn}.`,
      <>This is the crash of {issueLink(best)}. If your compiler is older, move to that one.</>,
    );
  return say("info", "This crash has been reported before.", <>See how {issueLink(best)} was closed.</>);
}
