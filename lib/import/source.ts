import type { Corrections } from "@/lib/facts/corrections";
import type { FixedIn } from "@/lib/issues/changes";
import type { CloseReason } from "@/lib/issues/close-reasons";
import type { NewLabel } from "@/lib/labels/labels";
import type { Address } from "./address";

// What an original holds, whichever format told of it. It is plain JSON, with times in milliseconds.

export interface SourcePerson {
  /** As "octocat@github.com". */
  login: string;
  /** As "github.com/583231". */
  account: string | null;
}

export interface SourceComment {
  key: string;
  author: SourcePerson;
  body: string;
  hidden: boolean;
  isAddedReport: boolean;
  /** Written in an Icebox, so its "#12" does not mean the repository's. */
  native: boolean;
  createdAt: number | null;
  updatedAt: number | null;
}

/** A field is undefined when the record leaves it out, which changes nothing. */
export interface SourceFields {
  title?: string;
  body?: string;
  state?: "open" | CloseReason;
  milestone?: string | null;
  locked?: boolean;
  confidential?: boolean;
}

/** What an exported issue's original held when the tracker that wrote the export last read it. See `Snapshot`. */
export interface LastImport {
  updatedAt: number | null;
  fields: Record<Exclude<keyof SourceFields, "confidential">, string>;
  labels: string[];
  assignees: string[];
  comments: Record<string, [fingerprint: string, updatedAt: number | null]>;
}

export interface SourceIssue extends SourceFields {
  address: Address;
  /** The number that it keeps if that is free. */
  number: number;
  title: string;
  author: SourcePerson;
  /** Older versions of gh cannot say why an issue was closed. */
  hasReason: boolean;
  labels?: NewLabel[];
  assignees?: SourcePerson[];
  comments: SourceComment[];
  createdAt: number | null;
  updatedAt: number | null;
  closedAt: number | null;
  /** Whether its repository is, if the record says. */
  isPrivate?: boolean;
  /** How many comments it has, if the record counts them and does not hold them. */
  commentCount?: number;
  /** It has as many comments as `gh issue list` stops at. */
  mayBeCut: boolean;
  fixedIn?: FixedIn | null;
  /** The key of its original's address. */
  duplicateOf?: string;
  corrections?: Corrections;
  links?: string[];
  lastImport?: LastImport;
}

export interface LoneComment {
  address: string;
  comment: SourceComment;
}

export type SourceRecord =
  | { type: "issue"; issue: SourceIssue }
  | ({ type: "comment" } & LoneComment)
  | { type: "pull-request" }
  | { type: "fault"; place: string; fault: string };
