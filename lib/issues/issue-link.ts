import type { CloseReason } from "./close-reasons";

/** As much of an issue as a one-line link to it shows. An open one has no reason. */
export interface IssueLink {
  number: number;
  title: string;
  stateReason: CloseReason | null;
}
