import type { ApiOptions } from "@/lib/github/api-client";
import { fetchAttachments } from "./fetch-attachments";
import { type ImportOptions, unsafeImportRecords } from "./import-records";
import { readRepository } from "./read-repository";
import type { SourceRecord } from "./source";
import type { Tally } from "./tally";

/** Imports through the REST API, and then fetches the attachments. The job queue must be open. */
export async function unsafeImportRepository(
  api: ApiOptions,
  name: string,
  { labels = [], ...options }: ImportOptions & { labels?: string[] } = {},
): Promise<Tally> {
  const addresses: string[] = [];
  async function* records(): AsyncGenerator<SourceRecord> {
    for await (const record of readRepository(api, name, labels)) {
      if (record.type === "issue") addresses.push(record.issue.address.key);
      yield record;
    }
  }
  const tally = await unsafeImportRecords(records(), options);
  for await (const { url, fault } of fetchAttachments(addresses, api.url)) {
    if (fault === undefined) tally.files++;
    else {
      tally.faults++;
      options.onFault?.(`the attachment ${url}`, fault);
    }
    options.onProgress?.(tally);
  }
  return tally;
}
