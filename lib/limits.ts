export const MEBIBYTE = 1024 * 1024;

/** File systems round their times, the coarsest to two seconds. */
export const TIME_SLACK_MS = 2000;

export const LIMITS = {
  titleLength: 256,
  /** A report or a comment, in UTF-8. */
  bodyBytes: MEBIBYTE,
  /** JSON spends up to six bytes on one control character of a body. */
  jsonRequestBytes: 8 * MEBIBYTE,
  /** A log sent to the analyzer, which stores nothing. */
  analysisBytes: 32 * MEBIBYTE,
  /** The most that GitHub sends. */
  webhookBytes: 25 * MEBIBYTE,
  attachmentsPerPost: 50,
  fileNameLength: 255,
  queryLength: 1000,
  queryTerms: 24,
  queryNesting: 8,
  pageSize: 100,
  /** Where counting all would be slow, a count stops here. Facets always count this many of the newest matches. */
  countedIssues: 10_000,
  /** The same for the facets of a common word, whose every match costs a look at its texts. */
  facetIssuesOfWord: 2000,
  /** A tracker of more issues has all its counts capped. */
  fullyCountedIssues: 200_000,
  bulkIssues: 100_000,
  savedSearchesPerPerson: 50,
  routingRules: 200,
  runTargets: 16,
  runArguments: 1000,
  runCommandLength: 32_000,
  /** A file that is run, or the archive that holds it. */
  runInputBytes: 64 * MEBIBYTE,
} as const;
