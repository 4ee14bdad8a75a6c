import { Refusal } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { unsafeFollowIssue } from "../following";
import { unsafeSetAddress } from "./address";
import { isSigned, sign } from "./signatures";

export interface Subscription {
  userId: number;
  issueNumber: number;
}

/** It never expires: all that it can do is stop mail. */
export async function unsubscribeUrl({ userId, issueNumber }: Subscription): Promise<string> {
  return `${settings().url}/unsubscribe/${userId}-${issueNumber}-${await sign(["unsubscribe", userId, issueNumber])}`;
}

export async function readUnsubscribeToken(token: string): Promise<Subscription> {
  const [, user, issue, signature] = /^(\d{1,10})-(\d{1,10})-(\w+)$/.exec(token) ?? [];
  const [userId, issueNumber] = [Number(user), Number(issue)];
  if (signature && (await isSigned(["unsubscribe", userId, issueNumber], signature))) return { userId, issueNumber };
  throw new Refusal("not-found", "This link is not one of ours. Part of it may be missing.");
}

export async function unsubscribe(token: string, from: "issue" | "all-mail"): Promise<void> {
  const { userId, issueNumber } = await readUnsubscribeToken(token);
  if (from === "all-mail") await unsafeSetAddress(userId, null);
  else await unsafeFollowIssue(userId, issueNumber, false);
}
