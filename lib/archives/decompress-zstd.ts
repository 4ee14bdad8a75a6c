import { Decompress } from "fzstd";
import { LIMITS, MEBIBYTE } from "../limits";
import { Unreadable } from "./budget";

// Field layouts are those of RFC 8878, section 3.1.
const FRAME_MAGIC: number = 0xfd2fb528;
const SKIPPABLE_MAGIC: number = 0x184d2a50;
const BLOCK_HEADER_BYTES: number = 3;
const RUN_LENGTH_BLOCK: number = 1;

type FrameHeader = { length: number; windowBytes: number; checksumBytes: number };

/**
 * fzstd unpacks all that it is given in one synchronous call, and allocates any window that a frame names.
 * So frames are checked here and fed to it a block at a time, which bounds each call's time and output.
 */
export function* decompressZstd(bytes: Buffer): Generator<Uint8Array> {
  let rest: Buffer = bytes;
  while (rest.length > 0) {
    if ((rest.readUInt32LE(0) & ~0xf) === SKIPPABLE_MAGIC) {
      rest = rest.subarray(8 + rest.readUInt32LE(4));
      // Gives the caller its turn in a long run of such frames.
      yield new Uint8Array(0);
    } else {
      rest = rest.subarray(yield* decompressFrame(rest));
    }
  }
}

/** Returns the frame's length. */
function* decompressFrame(frame: Buffer): Generator<Uint8Array, number> {
  const header: FrameHeader = readFrameHeader(frame);
  if (header.windowBytes > LIMITS.zstdWindowBytes) {
    throw new Unreadable(`It was packed with a window of over ${LIMITS.zstdWindowBytes / MEBIBYTE} MB.`);
  }
  const output: Uint8Array[] = [];
  const decoder: Decompress = new Decompress((block: Uint8Array): void => void output.push(block));
  let fed: number = 0;
  let end: number = header.length;
  for (let isLast: boolean = false; !isLast; fed = end) {
    const block: number = frame.readUIntLE(end, BLOCK_HEADER_BYTES);
    isLast = (block & 1) === 1;
    end += BLOCK_HEADER_BYTES + (((block >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : block >> 3);
    if (isLast) end += header.checksumBytes;
    decoder.push(frame.subarray(fed, end), isLast);
    yield* output.splice(0);
  }
  return end;
}

function readFrameHeader(frame: Buffer): FrameHeader {
  if (frame.readUInt32LE(0) !== FRAME_MAGIC) throw new Error("Not a zstd frame");
  const flags: number = frame.readUInt8(4);
  const isSingleSegment: boolean = (flags & 0x20) !== 0;
  const dictionaryIdBytes: number = (1 << (flags & 3)) >> 1;
  const sizeBytes: number = flags >> 6 === 0 ? Number(isSingleSegment) : 1 << (flags >> 6);
  const sizeOffset: number = (isSingleSegment ? 5 : 6) + dictionaryIdBytes;

  const contentBytes: number = frame
    .subarray(sizeOffset, sizeOffset + sizeBytes)
    .reduceRight((size: number, byte: number): number => size * 256 + byte, 0);
  const window: number = frame.readUInt8(5);
  return {
    length: sizeOffset + sizeBytes,
    windowBytes: isSingleSegment ? contentBytes : 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8),
    checksumBytes: flags & 4,
  };
}
