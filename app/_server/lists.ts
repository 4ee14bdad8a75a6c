import type { Page } from "@/lib/db/cursor";
import { Refusal } from "@/lib/errors";

export function wholeList<Item>(items: Item[]): Page<Item> {
  return { items, next: null };
}

export function withId<Item extends { id: number }>(items: Item[], id: number): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new Refusal("not-found", "There is nothing with this id.");
  return item;
}
