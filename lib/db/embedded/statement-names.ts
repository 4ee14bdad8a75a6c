import { bodyOf, encode, typeOf } from "./wire";

let clients = 0;

/** Where a message's body names a prepared statement, if it does. */
function nameOffset(type: string, body: Buffer): number | undefined {
  if (type === "P") return 0;
  // Bind names a portal first.
  if (type === "B") return body.indexOf(0) + 1;
  // Describe and Close say first whether they mean a statement or a portal.
  if ((type === "D" || type === "C") && body.toString("latin1", 0, 1) === "S") return 1;
  return undefined;
}

/** Keeps one client's prepared statements apart from the others' in the session that they share. */
export class StatementNames {
  private readonly prefix: string = `${++clients}:`;
  private readonly used = new Set<string>();

  qualify(message: Buffer): Buffer {
    const type = typeOf(message);
    const body = bodyOf(message);
    const start = nameOffset(type, body);
    if (start === undefined || body[start] === 0) return message;
    this.used.add(this.prefix + body.toString("utf8", start, body.indexOf(0, start)));
    return encode(type, body.subarray(0, start), this.prefix, body.subarray(start));
  }

  closeMessages(): Buffer[] {
    return [...this.used].map((name) => encode("C", `S${name}\0`));
  }
}
