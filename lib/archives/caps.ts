import { MEBIBYTE } from "../limits";

/** What reading one attachment may cost. Memory peaks at about twice `totalBytes`, plus the attachment. */
export const CAPS = {
  /** Everything that is decompressed, at every level. */
  totalBytes: 128 * MEBIBYTE,
  /** One unpacked text file; the rest of a longer one is left out. */
  fileBytes: 32 * MEBIBYTE,
  /** Files, folders and links, at every level. */
  entries: 5000,
  /** Layers of packing: a .tar.gz has two. */
  nesting: 6,
  pathLength: 1000,
  /** The zstd decoder allocates whatever window a file asks for. Levels up to 20 fit. */
  zstdWindowBytes: 32 * MEBIBYTE,
  /** Stops files that are slow to unpack without being large. Time spent by the caller does not count. */
  seconds: 60,
} as const;
