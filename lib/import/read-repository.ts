import { z } from "zod";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { type ApiOptions, getObject, getPages } from "@/lib/github/api-client";
import { REPOSITORY } from "./address";
import { parseRecord } from "./parse-record";
import { findImported, type Snapshot, snapshotFor } from "./snapshot";
import type { SourceIssue, SourceRecord } from "./source";

const repositorySchema = z.object({ full_name: z.string().regex(REPOSITORY), private: z.boolean() });

function isMissing(error: unknown): error is Refusal {
  return error instanceof Refusal && error.code === "not-found";
}

async function getRepository(api: ApiOptions, name: string): Promise<z.output<typeof repositorySchema>> {
  const answer = await getObject(api, `/repos/${name}`).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
    const advice = api.token ? "or the token may not read it" : "or it is private and GITHUB_TOKEN is not set";
    throw new Refusal("not-found", `There is no repository ${name}, ${advice}.`);
  });
  const { data } = repositorySchema.safeParse(answer);
  if (!data) throw new Refusal("unavailable", `GitHub's answer for ${name} is not a repository.`);
  return data;
}

function needsComments(issue: SourceIssue, stored: Snapshot | undefined): boolean {
  const { commentCount = 0, updatedAt } = issue;
  if (commentCount === 0) return false;
  const snapshot = stored && snapshotFor(issue, stored);
  return !snapshot || snapshot.updatedAt !== updatedAt || Object.keys(snapshot.comments).length < commentCount;
}

/** Adds the issue's comments to it, and yields the faults among them. */
async function* addComments(api: ApiOptions, name: string, issue: SourceIssue): AsyncGenerator<SourceRecord> {
  for await (const page of getPages(api, `/repos/${name}/issues/${issue.address.number}/comments?per_page=100`)) {
    for (const item of page) {
      const record = parseRecord(Object(item), "a comment");
      if (record.type === "comment") issue.comments.push(record.comment);
      if (record.type === "fault") yield record;
    }
  }
  // The count may include comments that GitHub does not show.
  issue.commentCount = undefined;
}

/** A repository's issues, oldest first. Comments cost a request an issue, and only where it has changed. */
export async function* readRepository(api: ApiOptions, wanted: string, labels: string[]): AsyncGenerator<SourceRecord> {
  const { full_name: name, private: isPrivate } = await getRepository(api, wanted);
  const query = new URLSearchParams({ state: "all", sort: "created", direction: "asc", per_page: "100" });
  if (labels.length > 0) query.set("labels", labels.join());

  for await (const page of getPages(api, `/repos/${name}/issues?${query}`)) {
    const records = page.map((item) => parseRecord(Object(item), `an issue of ${name}`));
    const known = await findImported(
      db(),
      records.flatMap((record) => (record.type === "issue" ? record.issue.address.key : [])),
    );
    for (const record of records) {
      try {
        if (record.type === "issue") {
          record.issue.isPrivate = isPrivate;
          const imported = known.get(record.issue.address.key);
          if (!imported?.isDeleted && needsComments(record.issue, imported?.snapshot))
            yield* addComments(api, name, record.issue);
        }
        yield record;
      } catch (error) {
        // It was deleted or moved since the list was read.
        if (!isMissing(error) || record.type !== "issue") throw error;
        yield { type: "fault", place: record.issue.address.url, fault: error.message };
      }
    }
  }
}
