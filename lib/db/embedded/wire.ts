// Framing for PostgreSQL's protocol: a type byte, a length that counts itself, and a body.

const HEADER_BYTES = 5;

export function encode(type: string, ...parts: (Buffer | string)[]): Buffer {
  const message = Buffer.concat([Buffer.alloc(HEADER_BYTES), ...parts.map((part) => Buffer.from(part))]);
  message.write(type);
  message.writeUInt32BE(message.length - 1, 1);
  return message;
}

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message.readUInt8(0));
}

export function bodyOf(message: Buffer): Buffer {
  return message.subarray(HEADER_BYTES);
}

/** Cuts a stream into messages. A large one is copied once, when its last chunk has come. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private buffered = 0;
  private needed = 0;

  push(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    const bytes = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    const messages: Buffer[] = [];
    let start = 0;
    for (;;) {
      const left = bytes.length - start;
      // A start-up message has no type byte; it begins with its length, and so with a zero.
      const lengthAt = bytes[start] === 0 ? 0 : 1;
      this.needed = left < HEADER_BYTES ? HEADER_BYTES : lengthAt + Math.max(4, bytes.readUInt32BE(start + lengthAt));
      if (left < this.needed) break;
      messages.push(bytes.subarray(start, start + this.needed));
      start += this.needed;
    }
    this.buffered = bytes.length - start;
    this.chunks = this.buffered > 0 ? [bytes.subarray(start)] : [];
    return messages;
  }
}
