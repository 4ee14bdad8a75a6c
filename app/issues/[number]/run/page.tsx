import type { Metadata } from "next";
import type { ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { BackToIssue } from "@/components/issue/back-to-issue";
import { runAddress } from "@/components/runs/run-address";
import { RunForm } from "@/components/runs/run-form";
import { Notice } from "@/components/ui/notice";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import { isRefusal } from "@/lib/explain-error";
import { parseId } from "@/lib/parse-input";
import { getRun } from "@/lib/runs/get-runs";
import { planRun } from "@/lib/runs/plan-run";
import { listReproducers, type Reproducer } from "@/lib/runs/reproducers";

interface Props {
  params: Promise<{ number: string }>;
  searchParams: SearchParams;
}

export const metadata: Metadata = { title: "Run a reproducer" };

/** `like` is an earlier run, whose command and targets are then proposed. */
async function form(number: number, { attachmentId, block, path }: Reproducer, like?: string): Promise<ReactNode> {
  try {
    const earlier = like ? await loadPage(async (viewer) => getRun(viewer, parseId(like))) : undefined;
    const request = { attachmentId, block, path, command: earlier?.commandLine, targets: earlier?.targets };
    return <RunForm plan={await loadPage((viewer) => planRun(viewer, number, request))} />;
  } catch (error) {
    if (isRefusal(error)) return <Notice tone="danger">{error.message}</Notice>;
    throw error;
  }
}

export default async function NewRunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [address, query] = await Promise.all([params, searchParams]);
  const reproducers = await loadPage(async (viewer) => listReproducers(viewer, parseId(address.number)));
  const number = Number(address.number);
  const matches = (value: string | number | null, name: string): boolean =>
    [undefined, String(value)].includes(firstParam(query[name]));
  const chosen = reproducers.find(
    ({ attachmentId, block, path }) =>
      matches(attachmentId, "file") && matches(block, "block") && matches(path, "path"),
  );
  const others = reproducers.filter((other) => other !== chosen);
  return (
    <div className="mx-auto max-w-3xl">
      <BackToIssue number={number} />
      <PageHeading title={chosen ? `Run ${chosen.path}` : "Run a reproducer"} />
      {chosen ? (
        await form(number, chosen, firstParam(query.like))
      ) : (
        <EmptyState
          icon={<i className="icon lucide--file-code" />}
          title={others.length > 0 ? "That reproducer is gone" : "Nothing here can be run"}
        >
          Attach LLVM IR, bitcode, MIR, HIP, CUDA, OpenCL or preprocessed source, or put it in a fenced block.
        </EmptyState>
      )}
      {others.length > 0 && (
        <nav aria-labelledby="others" className="mt-8 border-t pt-4">
          <h2 id="others" className="font-semibold">
            Other reproducers on this issue
          </h2>
          <ul className="mt-2 flex flex-col gap-2">
            {others.map((other) => (
              <li key={`${other.commentId} ${runAddress(number, other)}`}>
                <a href={runAddress(number, other)} className="link wrap-anywhere font-mono text-xs">
                  {other.path}
                </a>
                {other.block && (
                  <span className="text-muted text-xs"> in {other.commentId ? "a comment" : "the report"}</span>
                )}
              </li>
            ))}
          </ul>
        </nav>
      )}
    </div>
  );
}
