export type Compression = "gzip" | "xz" | "zstd";
export type Format = Compression | "zip" | "tar";

/** Tar comes last: a tar that is stored uncompressed in another format could put its mark at the same offset. */
const SIGNATURES: readonly { format: Format; offset: number; bytes: Buffer }[] = [
  { format: "zip", offset: 0, bytes: Buffer.from("504b0304", "hex") },
  { format: "gzip", offset: 0, bytes: Buffer.from("1f8b08", "hex") },
  { format: "xz", offset: 0, bytes: Buffer.from("fd377a585a00", "hex") },
  { format: "zstd", offset: 0, bytes: Buffer.from("28b52ffd", "hex") },
  // The skippable frame that parallel zstd starts with.
  { format: "zstd", offset: 0, bytes: Buffer.from("502a4d18", "hex") },
  { format: "tar", offset: 257, bytes: Buffer.from("ustar\0") },
  { format: "tar", offset: 257, bytes: Buffer.from("ustar  \0") },
];

/** Goes by the bytes alone, since people rename archives to get them past upload filters. */
export function detectFormat(head: Buffer): Format | undefined {
  return SIGNATURES.find(({ offset, bytes }): boolean => bytes.equals(head.subarray(offset, offset + bytes.length)))
    ?.format;
}

/** LLVM bitcode, bare or in its wrapper. */
export function isBitcode(head: Buffer): boolean {
  return ["4243c0de", "dec0170b"].includes(head.toString("hex", 0, 4));
}
