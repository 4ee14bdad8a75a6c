import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { refuseDuplicate } from "@/lib/db/violations";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { compileQuery } from "@/lib/search/compile-query";
import { filledLine } from "@/lib/text/schemas";

const nameSchema = filledLine("The name", 80);
export const newSearchSchema = z.strictObject({
  name: nameSchema,
  query: filledLine("The query", LIMITS.queryLength),
  following: z.boolean().default(false),
});

export interface SavedSearch extends z.output<typeof newSearchSchema> {
  id: number;
}

const FIELDS = { id: true, name: true, query: true, following: true } as const;

function refuseTakenName(name: string): (error: unknown) => never {
  return refuseDuplicate(`You have a search named "${name}" already.`);
}

export async function getOwnSearch(owner: Viewer, id: number): Promise<SavedSearch> {
  requireSignedIn(owner);
  const search = await db().savedSearch.findUnique({
    where: { id: parseInput(idSchema, id), userId: owner.id },
    select: FIELDS,
  });
  if (!search) throw new Refusal("not-found", "You have no such saved search.");
  return search;
}

/** What matches already is no news, so it is noted from the start. */
async function noteMatches(tx: Transaction, id: number, where: Prisma.Sql): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO search_matches (search_id, issue_number) SELECT ${id}::int, i.number FROM issues i WHERE ${where}
    ON CONFLICT DO NOTHING`;
}

export async function listSavedSearches(viewer: Viewer): Promise<SavedSearch[]> {
  requireSignedIn(viewer);
  const searches = await db().savedSearch.findMany({ where: { userId: viewer.id }, select: FIELDS });
  return searches.sort((a, b) => a.name.localeCompare(b.name, "en"));
}

export async function saveSearch(viewer: Viewer, input: unknown): Promise<number> {
  requireSignedIn(viewer);
  const search = parseInput(newSearchSchema, input);
  const { where } = await compileQuery(viewer, search.query);
  return db().$transaction(async (tx) => {
    if ((await tx.savedSearch.count({ where: { userId: viewer.id } })) >= LIMITS.savedSearchesPerPerson) {
      throw new Refusal("conflict", `You can save ${LIMITS.savedSearchesPerPerson} searches. Delete one first.`);
    }
    const { id } = await tx.savedSearch
      .create({ data: { ...search, userId: viewer.id } })
      .catch(refuseTakenName(search.name));
    if (search.following) await noteMatches(tx, id, where);
    return id;
  });
}

export async function renameSearch(viewer: Viewer, id: number, input: unknown): Promise<void> {
  requireSignedIn(viewer);
  const name = parseInput(nameSchema, input);
  await getOwnSearch(viewer, id);
  await db().savedSearch.updateMany({ where: { id }, data: { name } }).catch(refuseTakenName(name));
}

export async function followSearch(viewer: Viewer, id: number, following: boolean): Promise<void> {
  requireSignedIn(viewer);
  const { query } = await getOwnSearch(viewer, id);
  const compiled = parseInput(z.boolean(), following) ? await compileQuery(viewer, query) : null;
  await db().$transaction(async (tx) => {
    await tx.savedSearch.updateMany({ where: { id }, data: { following } });
    if (compiled) await noteMatches(tx, id, compiled.where);
    else await tx.searchMatch.deleteMany({ where: { searchId: id } });
  });
}

export async function deleteSearch(viewer: Viewer, id: number): Promise<void> {
  requireSignedIn(viewer);
  await getOwnSearch(viewer, id);
  await db().savedSearch.deleteMany({ where: { id } });
}
