import { createHash } from "node:crypto";
import { pool, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { MEBIBYTE } from "@/lib/limits";

// Bytes go through the driver itself: Prisma would turn every chunk into base64 and back.

const CHUNK_BYTES = MEBIBYTE;

/** Cuts a stream at fixed offsets, so that equal files give equal chunks. */
export async function* inChunks(stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
  let pending: Uint8Array[] = [];
  let length = 0;
  for await (const piece of stream) {
    pending.push(piece);
    length += piece.length;
    if (length < CHUNK_BYTES) continue;
    let rest = Buffer.concat(pending);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
    [pending, length] = [[rest], rest.length];
  }
  if (length > 0) yield Buffer.concat(pending);
}

export async function storeChunk(attachmentId: number, position: number, bytes: Buffer): Promise<void> {
  // Updating a chunk that exists locks it against a deletion of its last other user.
  await pool().query(
    `WITH chunk AS (
       INSERT INTO chunks (hash, bytes) VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET hash = chunks.hash
     )
     INSERT INTO attachment_parts (attachment_id, position, chunk_hash) VALUES ($3, $4, $1)`,
    [createHash("sha256").update(bytes).digest("hex"), bytes, attachmentId, position],
  );
}

/** One query a chunk, so that a slow download holds no connection. */
export async function* loadChunks(attachmentId: number, size: number): AsyncGenerator<Buffer> {
  for (let position = 0, loaded = 0; loaded < size; position++) {
    const { rows } = await pool().query<{ bytes: Buffer }>(
      `SELECT c.bytes FROM attachment_parts p JOIN chunks c ON c.hash = p.chunk_hash
       WHERE p.attachment_id = $1 AND p.position = $2`,
      [attachmentId, position],
    );
    if (!rows[0]) throw new Error(`Attachment ${attachmentId} was deleted while it was being read.`);
    loaded += rows[0].bytes.length;
    yield rows[0].bytes;
  }
}

/** Deletes attachments, and the chunks that no other one holds. */
export async function deleteAttachmentRows(tx: Transaction, where: Prisma.AttachmentWhereInput): Promise<void> {
  const parts = await tx.attachmentPart.findMany({ where: { attachment: where }, select: { chunkHash: true } });
  await tx.attachment.deleteMany({ where });
  const hashes = parts.map(({ chunkHash }) => chunkHash);
  // Locking first lets the next statement see a part that an upload has just committed.
  await tx.$executeRaw`SELECT 1 FROM chunks WHERE hash = ANY(${hashes}::text[]) ORDER BY hash FOR UPDATE`;
  await tx.chunk.deleteMany({ where: { hash: { in: hashes }, parts: { none: {} } } });
}
