import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import type { CommentRecord } from "@/lib/comments/get-comments";
import { Refusal } from "@/lib/errors";
import { FACT_LABELS, FACT_NAMES, factText } from "@/lib/facts/fact-names";
import type { IssueRecord } from "@/lib/issues/get-issues";
import { formatSize } from "@/lib/text/format-size";
import { row } from "./format-analysis";
import { stateText } from "./format-issue";
import { printable, printableJson } from "./printable";
import { callTracker, exitOnRefusal, fetchList } from "./remote";

function formatIssue(issue: IssueRecord, comments: CommentRecord[], attachments: AttachmentInfo[]): string {
  const { rocm, llvm, commit } = issue.fixedIn ?? {};
  const fields: [string, string][] = [
    [
      "State",
      `${stateText(issue)}${issue.duplicateOf ? ` of #${issue.duplicateOf}` : ""}${issue.confidential ? ", confidential" : ""}`,
    ],
    ["Fixed in", [rocm && `ROCm ${rocm}`, llvm && `LLVM ${llvm}`, commit].filter(Boolean).join(", ")],
    ["Opened", `by ${issue.author} at ${issue.createdAt}`],
    ["Labels", issue.labels.join(", ")],
    ["Assignees", issue.assignees.join(", ")],
    ...FACT_NAMES.map((name): [string, string] => [FACT_LABELS[name], factText(issue.facts[name])]),
    ...attachments.map(({ name, size, url }): [string, string] => ["File", `${name} (${formatSize(size)}) ${url}`]),
    ["Address", issue.url],
  ];
  const blocks = [
    `#${issue.number} ${issue.title}`,
    fields.flatMap(([label, value]) => (value ? row(label, value) : [])).join("\n"),
    issue.body,
    ...comments.map(({ author, createdAt, body }) => `--- ${author} at ${createdAt}\n${body}`),
  ];
  return printable(blocks.filter(Boolean).join("\n\n"));
}

async function view(given: string, { json }: { json?: boolean }): Promise<void> {
  const number = /^#?(\d+)$/.exec(given)?.[1];
  if (!number) throw new Refusal("invalid", `"${given}" is not an issue's number.`);
  const [issue, { items: comments }, { items: attachments }] = await Promise.all([
    callTracker<IssueRecord>(`/issues/${number}`),
    fetchList<CommentRecord>(`/issues/${number}/comments`),
    fetchList<AttachmentInfo>(`/issues/${number}/attachments`),
  ]);
  console.log(json ? printableJson({ ...issue, comments, attachments }) : formatIssue(issue, comments, attachments));
}

export function viewCommand(number: string, options: { json?: boolean }): Promise<void> {
  return view(number, options).catch(exitOnRefusal);
}
