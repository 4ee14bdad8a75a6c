import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { type AttachmentInfo, findAttachments, toAttachmentInfo } from "@/lib/attachments/get-attachments";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { ISSUE_SIGNATURES, type SignatureLink } from "@/lib/duplicates/get-signature";
import { combineFacts } from "@/lib/facts/combine-facts";
import type { Corrections } from "@/lib/facts/corrections";
import { collectReadings } from "@/lib/facts/readings";
import { type FactsView, viewFacts } from "@/lib/facts/view-facts";
import { LIMITS } from "@/lib/limits";
import { type RunSummary, runSummaries } from "@/lib/runs/run-summaries";
import { type SightingRecord, selectSightings } from "@/lib/sightings/get-sightings";
import { type ReproductionTable, reproductionTable } from "@/lib/sightings/reproduction-table";
import { type IssueChange, issueNamedIn } from "./changes";
import { headColumns, type IssueHead, WITH_REPORT } from "./issue-columns";
import type { IssueLink } from "./issue-link";
import { renderIssuePosts } from "./render-posts";
import { noSuchIssue, readableComments, visibleIssues, visibleLinks, visibleRegressions } from "./visibility";

/** The report or a comment. */
export interface Post {
  /** Null for the report. */
  commentId: number | null;
  author: string;
  authorId: number;
  createdAt: string;
  html: string;
  /** `html` is only its start. */
  isCut: boolean;
  isEdited: boolean;
  hidden: boolean;
  attachments: AttachmentInfo[];
}

export interface TimelineEvent {
  eventId: number;
  /** A login, or with `byRule` the name of a routing rule. Null for a change that was imported. */
  actor: string | null;
  byRule: boolean;
  createdAt: string;
  change: IssueChange;
  attachment?: AttachmentInfo;
  /** The other issue that the change names. */
  related?: IssueLink;
}

export interface IssuePageData {
  issue: IssueHead;
  /** With what this viewer's private files add. */
  facts: FactsView;
  reproduction: ReproductionTable;
  duplicates: IssueLink[];
  signatures: SignatureLink[];
  runs: RunSummary[];
  /** The original's address, if it was imported. */
  sourceUrl: string | null;
  report: Post;
  timeline: (Post | TimelineEvent)[];
}

interface Text {
  body: string;
  analysis: unknown;
  isEdited: boolean;
  imported: boolean;
}

interface Row extends IssueHead {
  report: Text & { corrections: Corrections; sourceUrl: string | null };
  comments: (Text & {
    id: number;
    hidden: boolean;
    isAddedReport: boolean;
    isCut: boolean;
    author: string;
    authorId: number;
    createdAt: string;
  })[];
  sightings: SightingRecord[];
  signatures: SignatureLink[];
  runs: RunSummary[];
  hasFiles: boolean;
  duplicates: IssueLink[];
  events: { eventId: number; actor: string | null; byRule: boolean; createdAt: string; change: IssueChange }[];
}

const CREATED_AT = Prisma.sql`to_char(created_at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS "createdAt"`;

const START_OF_COMMENT = 2000;

/** The comments of the issue `i`. One that the viewer may not read has no text. */
function selectComments(viewer: Viewer, wholeComment: number): Prisma.Sql {
  return Prisma.sql`
    SELECT id, hidden, imported, analysis, is_added_report AS "isAddedReport",
      revision > 0 AS "isEdited", ${CREATED_AT}, author_id AS "authorId",
      (SELECT login FROM users WHERE id = author_id) AS author, is_cut AS "isCut",
      CASE WHEN bytes = 0 THEN '' WHEN is_cut THEN left(body, ${START_OF_COMMENT}) ELSE body END AS body
    FROM (
      SELECT c.*, bytes,
        bytes > ${2 * START_OF_COMMENT} AND id <> ${wholeComment}
          AND sum(bytes) OVER (ORDER BY id) > ${LIMITS.issuePageBytes} AS is_cut
      FROM comments c, LATERAL (SELECT CASE WHEN ${readableComments(viewer)} THEN octet_length(body) ELSE 0 END AS bytes) b
      WHERE issue_number = i.number
    ) sized`;
}

async function findRow(viewer: Viewer, number: number, wholeComment: number): Promise<Row> {
  const [row] = await db().$queryRaw<Row[]>`${PREPARED}
    SELECT ${headColumns(viewer)},
      (SELECT to_json(r) FROM (
        SELECT body, analysis, corrections, source_url AS "sourceUrl", source_url IS NOT NULL AS imported,
          EXISTS (SELECT 1 FROM revisions WHERE issue_number = i.number AND comment_id IS NULL) AS "isEdited"
        FROM reports WHERE issue_number = i.number
      ) r) AS report,
      (SELECT coalesce(json_agg(c ORDER BY c.id), '[]') FROM (${selectComments(viewer, wholeComment)}) c) AS comments,
      (SELECT coalesce(json_agg(e ORDER BY e."eventId"), '[]') FROM (
        SELECT id AS "eventId", change, ${CREATED_AT}, rule IS NOT NULL AS "byRule",
          coalesce(rule, (SELECT login FROM users WHERE id = actor_id)) AS actor
        FROM events e WHERE issue_number = i.number AND (change->>'type' <> 'regression' OR ${visibleRegressions(viewer)})
      ) e) AS events,
      (SELECT coalesce(json_agg(s ORDER BY s.id), '[]') FROM (${selectSightings(viewer)}) s) AS sightings,
      (SELECT coalesce(json_agg(d ORDER BY d.number), '[]') FROM (
        SELECT i.number, i.title, i.state_reason AS "stateReason" FROM issues i
        WHERE i.duplicate_of = ${number} AND ${visibleIssues(viewer)}
      ) d) AS duplicates,
      EXISTS (SELECT FROM attachments WHERE issue_number = i.number) AS "hasFiles",
      ${runSummaries(viewer)} AS runs,
      ${ISSUE_SIGNATURES} AS signatures
    FROM issues i ${WITH_REPORT} WHERE i.number = ${number} AND ${visibleIssues(viewer)}`;
  if (!row) throw noSuchIssue(number);
  return row;
}

/** An event must not tell of a file or an issue that the viewer may not see. */
async function visibleEvents(viewer: Viewer, events: Row["events"], files: AttachmentInfo[]): Promise<TimelineEvent[]> {
  const seen = await visibleLinks(
    viewer,
    events.flatMap(({ change }) => issueNamedIn(change) ?? []),
  );
  return events.flatMap((event): TimelineEvent[] => {
    const { change } = event;
    if (change.type === "closed" && !seen.has(change.duplicateOf ?? 0)) {
      return [{ ...event, change: { ...change, duplicateOf: null } }];
    }
    if ("issue" in change) return seen.has(change.issue) ? [{ ...event, related: seen.get(change.issue) }] : [];
    if (change.type !== "attached") return [event];
    const attachment = files.find(({ id }) => id === change.attachmentId);
    return attachment ? [{ ...event, attachment }] : [];
  });
}

/** `wholeComment` is the id of one that is not to be cut. */
export async function getIssuePage(viewer: Viewer, number: number, wholeComment = 0): Promise<IssuePageData> {
  await requireReader(viewer);
  const {
    report,
    comments,
    events: eventRows,
    sightings,
    duplicates,
    signatures,
    runs,
    hasFiles,
    ...issue
  } = await findRow(viewer, number, wholeComment);
  const attachments = hasFiles ? await findAttachments(viewer, number) : [];
  const files = attachments.map((attachment) => toAttachmentInfo(viewer, attachment));
  const [events, [reportHtml = "", ...commentHtml]] = await Promise.all([
    visibleEvents(viewer, eventRows, files),
    renderIssuePosts(viewer, { number, sourceUrl: report.sourceUrl }, [report, ...comments]),
  ]);
  const filesOf = (commentId: number | null): AttachmentInfo[] =>
    files.filter((file) => file.commentId === commentId && !events.some(({ attachment }) => attachment === file));

  const posts = comments.map(
    ({ id, author, authorId, createdAt, isCut, isEdited, hidden }, index): Post => ({
      commentId: id,
      author,
      authorId,
      createdAt,
      html: commentHtml[index] ?? "",
      isCut,
      isEdited,
      hidden,
      attachments: filesOf(id),
    }),
  );
  const { author, authorId, createdAt } = issue;
  return {
    issue,
    reproduction: reproductionTable(sightings),
    duplicates,
    signatures,
    runs,
    sourceUrl: report.sourceUrl,
    facts: viewFacts(
      combineFacts(collectReadings({ authorId, report, comments, attachments, sightings }), report.corrections),
    ),
    report: {
      commentId: null,
      author,
      authorId,
      createdAt: createdAt.toISOString(),
      html: reportHtml,
      isCut: false,
      isEdited: report.isEdited,
      hidden: false,
      attachments: filesOf(null),
    },
    timeline: [...posts, ...events].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt)),
  };
}
