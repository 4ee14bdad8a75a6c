import { afterAll, beforeAll } from "vitest";
import type { Actor, Role } from "../accounts/actor";
import { initialiseTracker } from "../accounts/tracker";
import { addUser } from "../accounts/users";
import type { AttachmentInfo } from "../attachments/get-attachments";
import { uploadAttachment } from "../attachments/upload-attachment";
import { db } from "../db/client";
import { createIssue } from "../issues/create-issue";
import { closeQueue, openQueue } from "../jobs/open-queue";
import { useTestDatabase } from "./database";

let peopleAdded = 0;

/** Gives the calling test file an empty tracker, private unless asked. Jobs are queued, but no worker runs them. */
export function useTestTracker({ isPublic = false }: { isPublic?: boolean } = {}): void {
  useTestDatabase();
  beforeAll(async () => {
    await initialiseTracker();
    await db().tracker.updateMany({ data: { isPublic } });
    await openQueue({ supervise: false });
  });
  afterAll(closeQueue);
}

/** They have no password, since hashing one is slow. */
export function seedPerson(role: Role = "reporter", login: string = `${role}-${++peopleAdded}`): Promise<Actor> {
  return addUser({ login, role });
}

/** Takes the fields of `createIssue`, and returns the issue's number. */
export async function seedIssue(author: Actor, fields: Record<string, unknown> = {}): Promise<number> {
  return (await createIssue(author, { title: "Something broke", ...fields })).number;
}

/** With a null number, the file waits in the uploader's draft. */
export function seedFile(
  uploader: Actor,
  issueNumber: number | null,
  content: string | Uint8Array,
  fields: { name?: string; private?: boolean } = {},
): Promise<AttachmentInfo> {
  return uploadAttachment(uploader, { issueNumber, bytes: [Buffer.from(content)] }, { name: "build.log", ...fields });
}
