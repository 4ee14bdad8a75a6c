export const MEBIBYTE = 1024 * 1024;

/** File systems round their times, the coarsest to two seconds. */
export const TIME_SLACK_MS = 2000;

/** docs/limits.md states these for users, and a test holds it to them. */
export const LIMITS = {
  titleLength: 256,
  labelNameLength: 50,
  labelDescriptionLength: 200,
  milestoneNameLength: 100,
  /** A report or a comment, in UTF-8. */
  bodyBytes: MEBIBYTE,
  /** JSON spends up to six bytes on one control character of a body. */
  requestBytes: 8 * MEBIBYTE,
  /** A multipart form, whose fields are parsed unchecked. No page sends a long one. */
  formBytes: MEBIBYTE,
  /** Parsed, a value can take thirty times the room of its text. The largest bulk edit fits. */
  jsonValues: 200_000,
  jsonNesting: 32,
  /** The bodies that one process holds at a time, uploads aside. Small ones are let in even past it. */
  heldRequestBytes: 80 * MEBIBYTE,
  /** When there is no more room for bodies, one that has been arriving for this long gives way. */
  slowBodySeconds: 5,
  /** The address and all headers together. */
  headerBytes: 16 * 1024,
  /** A log sent to the analyzer, which stores nothing. */
  analysisBytes: 32 * MEBIBYTE,
  /** The most that GitHub sends. */
  webhookBytes: 25 * MEBIBYTE,
  /** Unless ICEBOX_MAX_UPLOAD_MB says otherwise. */
  uploadBytes: 100 * MEBIBYTE,
  attachmentsPerPost: 50,
  fileNameLength: 255,
  /** What is read of a file for facts and secrets, however high the upload limit is set. */
  fileBytesRead: 128 * MEBIBYTE,
  /** Everything that is decompressed from one file, at every level. */
  archiveBytes: 128 * MEBIBYTE,
  /** One unpacked text file; the rest of a longer one is left out. */
  archiveFileBytes: 32 * MEBIBYTE,
  /** Files, folders and links, at every level. */
  archiveEntries: 5000,
  /** Layers of packing: a .tar.gz has two. */
  archiveNesting: 6,
  archivePathLength: 1000,
  /** The zstd decoder allocates whatever window a file asks for. Levels up to 20 fit. */
  zstdWindowBytes: 32 * MEBIBYTE,
  /** Stops files that are slow to unpack without being large. Time spent by the caller does not count. */
  archiveSeconds: 60,
  /** The parser drops all that follows its 100th level, and a list takes two levels at once. */
  markdownNesting: 90,
  detailsNesting: 20,
  /** Tags, line breaks and the runs of text between them. */
  markdownParts: 100_000,
  mentionsPerPost: 100,
  referencesPerPost: 20,
  /** One issue of an import, with its comments. A character counts as one byte. */
  importRecordBytes: 32 * MEBIBYTE,
  importRecordValues: 500_000,
  queryLength: 1000,
  queryTerms: 24,
  queryNesting: 8,
  /** Of all terms together: `label:a,b` has two. */
  queryValues: 64,
  /** GPUs times ROCm versions times LLVM versions side by side, each of which is a subquery. */
  querySightings: 16,
  pageSize: 100,
  /** The texts of one page of a REST list, or of an edit history. */
  pageBytes: 8 * MEBIBYTE,
  /** The comments that an issue's page shows whole. It shows the start of a later long one. */
  issuePageBytes: 2 * MEBIBYTE,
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
