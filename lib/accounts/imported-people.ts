import { db, type Transaction } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { idSchema, parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { storable } from "@/lib/text/storable";
import { requireAdmin, type Viewer } from "./actor";
import { lockTracker } from "./tracker";
import { getActiveUser } from "./users";

/** Gives an account all that an imported person wrote, and what later imports bring of theirs. */
async function handOver(tx: Transaction, from: number, to: number): Promise<void> {
  await tx.$executeRaw`
    WITH link AS (UPDATE users SET linked_to_id = ${to} WHERE id = ${from}),
      reports AS (UPDATE issues SET author_id = ${to} WHERE author_id = ${from}),
      said AS (UPDATE comments SET author_id = ${to} WHERE author_id = ${from}),
      seen AS (UPDATE sightings SET author_id = ${to} WHERE author_id = ${from}),
      edits AS (UPDATE revisions SET editor_id = ${to} WHERE editor_id = ${from}),
      acts AS (UPDATE events SET actor_id = ${to} WHERE actor_id = ${from}),
      files AS (UPDATE attachments SET uploader_id = ${to} WHERE uploader_id = ${from}),
      assigned AS (DELETE FROM assignments WHERE user_id = ${from} RETURNING issue_number)
    INSERT INTO assignments (issue_number, user_id) SELECT issue_number, ${to}::int FROM assigned ON CONFLICT DO NOTHING`;
}

/** Links imported people to those who sign in with the same GitHub account. The caller holds the tracker's lock. */
export async function linkByGithubAccount(tx: Transaction): Promise<void> {
  const prefix = `${new URL(settings().githubUrl).host}/`;
  const pairs = await tx.$queryRaw<{ from: number; to: number }[]>`
    SELECT u.id AS "from", i.user_id AS "to" FROM identities i JOIN users u ON u.source_account = ${prefix} || i.account_id
    WHERE i.provider = ${settings().githubUrl} AND u.linked_to_id IS NULL`;
  for (const { from, to } of pairs) await handOver(tx, from, to);
}

export async function linkImportedPerson(viewer: Viewer, personId: number, login: string): Promise<void> {
  requireAdmin(viewer);
  const account = await getActiveUser(login);
  await db().$transaction(async (tx) => {
    // An import's batch takes this lock too, so none writes under the old name afterwards.
    await lockTracker(tx);
    const person = await tx.user.findUnique({ where: { id: parseInput(idSchema, personId), imported: true } });
    if (!person) throw new Refusal("not-found", "There is no such imported person.");
    if (person.linkedToId !== null) throw new Refusal("conflict", `${person.login} is linked to an account already.`);
    await handOver(tx, person.id, account.id);
  });
}

export interface ImportedPerson {
  id: number;
  login: string;
  linkedTo: { login: string } | null;
}

export const IMPORTED_PEOPLE_SHOWN = 20;

/** Those who filed most come first. */
export function listImportedPeople(viewer: Viewer, partOfLogin: string): Promise<ImportedPerson[]> {
  requireAdmin(viewer);
  return db().user.findMany({
    where: { imported: true, login: { contains: storable(partOfLogin).trim().toLowerCase() } },
    select: { id: true, login: true, linkedTo: { select: { login: true } } },
    orderBy: [{ issues: { _count: "desc" } }, { login: "asc" }],
    take: IMPORTED_PEOPLE_SHOWN,
  });
}
