"use server";

import { attempt, change, withoutLimit } from "@/app/_server/attempt";
import type { Fields, Result } from "@/lib/result";
import {
  deleteSearch,
  followSearch,
  listSavedSearches,
  renameSearch,
  type SavedSearch,
  saveSearch,
} from "@/lib/saved-searches/saved-searches";

export async function listSavedSearchesAction(): Promise<Result<SavedSearch[]>> {
  return withoutLimit(listSavedSearches);
}

export async function saveSearchAction({ name, query, following }: Fields): Promise<Result<number>> {
  return attempt((viewer) => saveSearch(viewer, { name, query, following: following === "on" }));
}

export async function renameSearchAction(id: number, { name }: Fields): Promise<Result> {
  return change((viewer) => renameSearch(viewer, id, name));
}

export async function followSearchAction(id: number, following: boolean): Promise<Result> {
  return change((viewer) => followSearch(viewer, id, following));
}

export async function deleteSearchAction(id: number): Promise<Result> {
  return change((viewer) => deleteSearch(viewer, id));
}
