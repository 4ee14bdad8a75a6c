import { Readable } from "node:stream";
import { type ImportOptions, unsafeImportRecords } from "../import/import-records";
import { readRecords } from "../import/read-file";
import type { SourceRecord } from "../import/source";
import type { Tally } from "../import/tally";

type Fields = Record<string, unknown>;

/** As `gh issue list --json` writes it. */
export function ghIssue(repo: string, number: number, fields: Fields = {}): Fields {
  return {
    number,
    url: `https://github.com/${repo}/issues/${number}`,
    title: `Issue ${number} of ${repo}`,
    body: "It breaks.",
    state: "OPEN",
    stateReason: "",
    author: { login: "Mona-Example" },
    labels: [],
    assignees: [],
    milestone: null,
    comments: [],
    createdAt: "2024-03-01T10:00:00Z",
    updatedAt: "2024-03-02T10:00:00Z",
    closedAt: null,
    ...fields,
  };
}

export function ghComment(id: number, body: string, fields: Fields = {}): Fields {
  const createdAt = new Date(Date.UTC(2024, 2, 1, 11, 0, id)).toISOString();
  return { id: `IC_${id}`, author: { login: "hubert-example" }, body, createdAt, ...fields };
}

export function restIssue(repoUrl: string, number: number, fields: Fields = {}): Fields {
  return {
    number,
    html_url: `${repoUrl}/issues/${number}`,
    title: `Issue ${number}`,
    body: null,
    state: "open",
    user: { login: "rest-example", id: 7001 },
    labels: [],
    comments: 0,
    created_at: "2024-03-01T10:00:00Z",
    updated_at: "2024-03-02T10:00:00Z",
    ...fields,
  };
}

export function restComment(repoUrl: string, number: number, id: number, fields: Fields = {}): Fields {
  return {
    id,
    html_url: `${repoUrl}/issues/${number}#issuecomment-${id}`,
    issue_url: `${repoUrl}/issues/${number}`,
    user: { login: "rest-example", id: 7001 },
    body: `Comment ${id}`,
    created_at: new Date(Date.UTC(2024, 2, 1, 11, 0, id)).toISOString(),
    ...fields,
  };
}

export function recordsOf(records: object[]): AsyncGenerator<SourceRecord> {
  return readRecords("issues.json", Readable.from([Buffer.from(JSON.stringify(records))]));
}

export function importJson(records: object[], options?: ImportOptions): Promise<Tally> {
  return unsafeImportRecords(recordsOf(records), options);
}
