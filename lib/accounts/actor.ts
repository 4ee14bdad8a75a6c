import { Refusal } from "@/lib/errors";

export const ROLES = ["reporter", "maintainer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface TokenLimits {
  readOnly: boolean;
  expiresAt: Date | null;
}

export interface Actor {
  id: number;
  login: string;
  role: Role;
  /** Only when they act through a token that has some. */
  limits?: TokenLimits;
}

/** Null is a visitor who has not signed in. */
export type Viewer = Actor | null;

export const ACTOR_FIELDS = { id: true, login: true, role: true } as const;

export function isMaintainer(viewer: Viewer): boolean {
  return viewer?.role === "maintainer" || viewer?.role === "admin";
}

export function isOwnerOrMaintainer(viewer: Viewer, ownerId: number): boolean {
  return viewer?.id === ownerId || isMaintainer(viewer);
}

export function requireSignedIn(viewer: Viewer): asserts viewer is Actor {
  if (!viewer) throw new Refusal("unauthenticated", "You are not signed in, or your session has ended.");
}

/** `deed` completes "Only maintainers can ...". */
export function requireMaintainer(viewer: Viewer, deed: string): asserts viewer is Actor {
  requireSignedIn(viewer);
  if (!isMaintainer(viewer)) throw new Refusal("forbidden", `Only maintainers can ${deed}.`);
}

export function requireOwnerOrMaintainer(viewer: Viewer, ownerId: number, deed: string): asserts viewer is Actor {
  requireSignedIn(viewer);
  if (!isOwnerOrMaintainer(viewer, ownerId)) {
    throw new Refusal("forbidden", `Only its author and maintainers can ${deed}.`);
  }
}

export function requireAdmin(viewer: Viewer): asserts viewer is Actor {
  requireSignedIn(viewer);
  if (viewer.role !== "admin") throw new Refusal("forbidden", "Only admins can manage people and the tracker.");
}

/** A link that sets a password would let a token that expires buy access that does not. */
export function requireLastingAccess({ limits }: Actor, deed: string): void {
  if (limits) throw new Refusal("forbidden", `A token that expires cannot ${deed}.`);
}
