"use server";

import { attempt, change } from "@/app/_server/attempt";
import { followIssue, followLabel } from "@/lib/notifications/following";
import { markRead, type Reading } from "@/lib/notifications/inbox";
import { confirmAddress, removeAddress, requestAddress } from "@/lib/notifications/mail/address";
import { unsubscribe } from "@/lib/notifications/mail/unsubscribe";
import type { Fields, Result } from "@/lib/result";

export async function followIssueAction(number: number, following: boolean): Promise<Result> {
  return change((viewer) => followIssue(viewer, number, following));
}

export async function followLabelAction(id: number, following: boolean): Promise<Result> {
  return change((viewer) => followLabel(viewer, id, following));
}

export async function markReadAction(reading: Reading): Promise<Result> {
  return change((viewer) => markRead(viewer, reading));
}

export async function requestAddressAction({ address }: Fields): Promise<Result> {
  return change((viewer) => requestAddress(viewer, address));
}

export async function removeAddressAction(): Promise<Result> {
  return change(removeAddress);
}

export async function confirmAddressAction(token: string): Promise<Result> {
  return attempt(() => confirmAddress(token));
}

export async function unsubscribeAction(token: string, from: "issue" | "all-mail"): Promise<Result> {
  return attempt(() => unsubscribe(token, from));
}
