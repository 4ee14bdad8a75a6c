import { withStorage } from "./with-storage";

// What the browser keeps for one account. Another account does not find it, and signing out removes it.

export function ownSlot(userId: number, name: string): string {
  return `icebox:${userId}:${name}`;
}

export function draftSlot(userId: number, name: string): string {
  return ownSlot(userId, `draft:${name}`);
}

function slotsUnder(prefix: string): string[] {
  return withStorage((storage) => Object.keys(storage).filter((slot) => slot.startsWith(prefix))) ?? [];
}

export function countDrafts(userId: number): number {
  return slotsUnder(draftSlot(userId, "")).length;
}

export function clearOwnStorage(userId: number): void {
  for (const slot of slotsUnder(ownSlot(userId, ""))) withStorage((storage) => storage.removeItem(slot));
}
