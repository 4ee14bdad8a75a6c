import type { Site } from "./site";
import type { Acknowledged } from "./writers";

const hashOf = (bytes: string): string => `encode(sha256(${bytes}), 'hex')`;
const BODY_HASH = hashOf("convert_to(body, 'UTF8')");

const lost = (kind: Acknowledged["kind"], stored: string): string =>
  `SELECT id FROM (SELECT id, issue, sha256 FROM acknowledged WHERE kind = '${kind}' EXCEPT ${stored}) AS lost`;
const issuesWithout = (rows: string): string =>
  `SELECT number FROM issues WHERE NOT EXISTS (SELECT FROM ${rows} AND issue_number = number)`;
const commentsWithout = (table: string): string => `SELECT id FROM comments EXCEPT SELECT comment_id FROM ${table}`;

/** Each finds the ids of what is wrong. They hold of all that `Writers` sent, acknowledged or not. */
export const CHECKS = {
  "lost issue": lost("issue", `SELECT issue_number, issue_number, ${BODY_HASH} FROM reports`),
  "lost comment": lost("comment", `SELECT id, issue_number, ${BODY_HASH} FROM comments`),
  "lost file": lost("file", "SELECT id, issue_number, sha256 FROM attachments"),
  "id given twice": "SELECT id FROM acknowledged GROUP BY kind, id HAVING count(*) > 1",
  "gap in the numbers": "SELECT generate_series(1, last_issue_number) FROM tracker EXCEPT SELECT number FROM issues",
  "number ahead of its counter": "SELECT number FROM issues, tracker WHERE number > last_issue_number",
  "issue without its report": issuesWithout("reports WHERE message IS NOT NULL"),
  "issue without its facts": "SELECT number FROM issues WHERE pass IS NULL OR NOT 'gfx942' = ANY(targets)",
  "issue without its sighting": issuesWithout("sightings WHERE source = 'report'"),
  "issue without its signature": issuesWithout("issue_signatures WHERE TRUE"),
  "issue without its search rows": `
    SELECT number FROM issues EXCEPT SELECT issue_number FROM search_texts WHERE field IN ('title', 'body', 'message')
    GROUP BY issue_number HAVING count(DISTINCT field) = 3`,
  "issue without its label": issuesWithout("issue_labels JOIN labels ON id = label_id WHERE name = 'written'"),
  "issue without its event": issuesWithout("events WHERE change ->> 'type' = 'labeled' AND actor_id IS NOT NULL"),
  "wrong comment count": `
    SELECT number FROM issues WHERE comment_count <> (SELECT count(*) FROM comments WHERE issue_number = number)`,
  "wrong failure count": `
    SELECT number FROM issues
    WHERE failure_count <> (SELECT count(*) FROM sightings WHERE issue_number = number AND outcome = 'fails' AND NOT dismissed AND NOT private)`,
  "comment without its search rows": commentsWithout("search_texts"),
  "comment without its sighting": commentsWithout("sightings"),
  "comment that nobody will hear of": commentsWithout(
    "activities WHERE pending OR id IN (SELECT activity_id FROM notifications)",
  ),
  "file with wrong bytes": `
    SELECT id FROM attachments, LATERAL (
      SELECT string_agg(bytes, '' ORDER BY position) AS whole
      FROM attachment_parts JOIN chunks ON hash = chunk_hash WHERE attachment_id = id
    ) AS stored
    WHERE id > $2 AND issue_number IS NOT NULL AND (sha256 = ${hashOf("whole")} AND size = length(whole)) IS NOT TRUE`,
  "file without its event": `
    SELECT id FROM attachments WHERE issue_number IS NOT NULL EXCEPT SELECT (change ->> 'attachmentId')::int FROM events`,
  "event without its file": `
    SELECT (change ->> 'attachmentId')::int FROM events WHERE change ->> 'type' = 'attached'
    EXCEPT SELECT id FROM attachments`,
  "file that will never be read": `
    SELECT id FROM attachments WHERE sha256 IS NOT NULL AND contents IS NULL
    EXCEPT SELECT (data ->> 'id')::int FROM pgboss.job WHERE name = 'read-attachment' AND state < 'completed'`,
  "chunk of no file": "SELECT hash FROM chunks EXCEPT SELECT chunk_hash FROM attachment_parts",
};

/** The ids of what is lost or half written, by check. It hashes only the files after `afterFile`. */
export async function findDamage(
  site: Pick<Site, "query">,
  acknowledged: Acknowledged[],
  afterFile = 0,
): Promise<Record<string, string[]>> {
  // One statement, so that all checks see the same moment.
  const rows = await site.query(
    `WITH acknowledged AS (SELECT * FROM jsonb_to_recordset($1::jsonb) AS t (kind text, id int, issue int, sha256 text))
     ${Object.entries(CHECKS)
       .map(([name, sql]) => `SELECT '${name}' AS name, array_agg(id::text) AS ids FROM (${sql}) AS found (id)`)
       .join(" UNION ALL ")}`,
    [JSON.stringify(acknowledged), afterFile],
  );
  return Object.fromEntries(rows.filter(({ ids }) => ids).map(({ name, ids }) => [name, ids]));
}
