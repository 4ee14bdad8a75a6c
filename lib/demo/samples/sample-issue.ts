/** The last two are maintainers. */
export const SAMPLE_LOGINS = [
  "sample-reporter",
  "sample-ci",
  "sample-porter",
  "sample-maintainer",
  "sample-triager",
] as const;
export type SampleLogin = (typeof SAMPLE_LOGINS)[number];

export type SampleAttachment = { name: string; text: string; private?: boolean };

export type SampleIssue = {
  title: string;
  body: string;
  author: SampleLogin;
  daysAgo: number;
  labels?: string[];
  assignee?: SampleLogin;
  milestone?: string;
  confidential?: boolean;
  attachments?: SampleAttachment[];
  comments?: { author: SampleLogin; body: string }[];
  closed?: {
    reason: "fixed" | "duplicate" | "not-reproducible" | "invalid" | "wont-fix";
    fixedInRocm?: string;
    /** The title of an older sample. */
    duplicateOfTitle?: string;
  };
};
