import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { DialogButton } from "@/components/ui/dialog";
import { Fold } from "@/components/ui/fold";
import type { SignatureLink } from "@/lib/duplicates/get-signature";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { hasFacts, KIND_LABELS } from "@/lib/facts/fact-names";
import type { FactsView } from "@/lib/facts/view-facts";
import { Conflicts } from "./conflicts";
import { CorrectFacts } from "./correct-facts";
import { FactGrid, originText } from "./fact-grid";
import { factSearchUrl } from "./fact-search";
import { FactSources } from "./fact-sources";
import { placeName, placeUrl } from "./source-line";
import { Stack } from "./stack";

function Command({ command }: { command: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 border-t py-1.5 pr-2 pl-4">
      <details className="group min-w-0 flex-1 py-1 text-xs leading-5">
        <summary className="truncate">
          <span className="mr-3 font-medium">Command</span>
          <code className="font-mono text-muted group-open:hidden">{command.slice(0, 200)}</code>
        </summary>
        <code className="wrap-anywhere mt-1 block font-mono">{command}</code>
      </details>
      <CopyButton text={command} name="Copy command" />
    </div>
  );
}

function OtherFailures({ crashes }: Pick<CombinedFacts, "crashes">): ReactNode {
  return (
    <ul className="flex flex-col gap-2 text-xs leading-5">
      {crashes.map(({ kind, message, pass, topFrame, source, span }) => (
        <li key={`${placeUrl(source, null)} ${placeName(source, null)} ${span.start}`} className="wrap-anywhere">
          <span className="font-medium">{KIND_LABELS[kind]}</span> {pass && `in ${pass} `}
          <a href={placeUrl(source, null)} className="link">
            {placeName(source, null)}
          </a>
          <code className="block font-mono text-muted">{message ?? topFrame}</code>
        </li>
      ))}
    </ul>
  );
}

export function CrashCard({
  number,
  view,
  signatures,
  canCorrect,
}: {
  number: number;
  view: FactsView;
  signatures: SignatureLink[];
  canCorrect: boolean;
}): ReactNode {
  const { facts, details } = view;
  const [crash, ...others] = view.crashes;
  return (
    <section aria-labelledby="crash-details" className="card overflow-hidden">
      <div className="card-head pr-2">
        <h2 id="crash-details" className="flex-1 font-semibold">
          Crash details
        </h2>
        {canCorrect && (
          <DialogButton
            title="Correct the facts"
            wide
            label={
              <>
                <i className="icon lucide--pencil size-3.5!" /> Correct
              </>
            }
          >
            {(close) => <CorrectFacts number={number} view={view} onDone={close} />}
          </DialogButton>
        )}
      </div>
      <div className="flex flex-col gap-4 p-4">
        {facts.message && (
          <a
            href={factSearchUrl("message", facts.message)}
            title={originText(view, "message")}
            className="wrap-anywhere rounded-md border-danger border-l-2 bg-danger-soft px-3 py-2 font-mono text-[13px] hover:underline"
          >
            {facts.message}
          </a>
        )}
        {hasFacts(facts) ? (
          <FactGrid view={view} signatures={signatures} />
        ) : (
          <p className="text-muted">
            No target, version or failure was found. Paste the compiler's output in a comment, or attach its log.
          </p>
        )}
        <Conflicts combined={view} />
      </div>
      {crash && crash.frames.length > 0 && (
        <div className="border-t py-2">
          <h3 className="px-4 pb-1 font-medium text-xs leading-5">Stack</h3>
          <Stack frames={crash.frames} />
        </div>
      )}
      {details.command && <Command command={details.command} />}
      {others.length > 0 && (
        <Fold title={others.length === 1 ? "1 other failure" : `${others.length} other failures`}>
          <OtherFailures crashes={others} />
        </Fold>
      )}
      {hasFacts(facts) && (
        <Fold title="Where each fact was read">
          <FactSources combined={view} />
        </Fold>
      )}
    </section>
  );
}
