import { linkByGithubAccount } from "@/lib/accounts/imported-people";
import type { Transaction } from "@/lib/db/client";
import type { SourcePerson } from "./source";

export interface Author {
  id: number;
  login: string;
}

export type FindAuthor = (person: SourcePerson) => Author;

interface StandIn {
  login: string;
  sourceAccount: string | null;
  author: Author;
}

async function findStandIns(tx: Transaction, people: SourcePerson[]): Promise<StandIn[]> {
  return tx.$queryRaw<StandIn[]>`
    SELECT u.login, u.source_account AS "sourceAccount",
      coalesce(
        (SELECT json_build_object('id', id, 'login', login) FROM users WHERE id = u.linked_to_id),
        json_build_object('id', u.id, 'login', u.login)) AS author
    FROM users u
    WHERE u.login = ANY(${people.map(({ login }) => login)}::text[])
      OR u.source_account = ANY(${people.flatMap(({ account }) => account ?? [])}::text[])`;
}

/** A GitHub login can pass to someone else, so an account id counts for more. */
function matcher(standIns: StandIn[]): (person: SourcePerson) => StandIn | undefined {
  const byLogin = new Map(standIns.map((standIn) => [standIn.login, standIn]));
  const byAccount = new Map(standIns.map((standIn) => [standIn.sourceAccount, standIn]));
  return ({ login, account }) => (account === null ? byLogin.get(login) : byAccount.get(account));
}

async function addStandIns(tx: Transaction, people: SourcePerson[], known: StandIn[]): Promise<void> {
  const accounts = new Map(known.map(({ login, sourceAccount }) => [login, sourceAccount]));
  const added = new Map<string, string | null>();
  const seen = new Set<string>();
  for (const { login, account } of people) {
    if (account === null ? accounts.has(login) : seen.has(account)) continue;
    const own = account && accounts.get(login) ? login.replace("@", `~${account.split("/")[1]}@`) : login;
    if (account) seen.add(account);
    accounts.set(own, account);
    added.set(own, account);
  }
  await tx.$executeRaw`
    INSERT INTO users (login, source_account, imported, disabled_at)
    SELECT login, account, TRUE, now() FROM unnest(${[...added.keys()]}::text[], ${[...added.values()]}::text[]) AS t (login, account)
    ON CONFLICT (login) DO UPDATE SET source_account = excluded.source_account WHERE users.source_account IS NULL`;
}

/** Finds who stands for each person, and adds those who are new. The caller holds the tracker's lock. */
export async function resolvePeople(tx: Transaction, all: SourcePerson[]): Promise<FindAuthor> {
  const people = [...new Map(all.map((person) => [`${person.login} ${person.account}`, person])).values()];
  const known = await findStandIns(tx, people);
  let find = matcher(known);
  const missing = people.filter((person) => !find(person));
  if (missing.length > 0) {
    await addStandIns(tx, missing, known);
    if (missing.some(({ account }) => account)) await linkByGithubAccount(tx);
    find = matcher(await findStandIns(tx, people));
  }
  return (person) => (find(person) as StandIn).author;
}
