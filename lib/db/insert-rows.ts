import type { Transaction } from "./client";
import { Prisma } from "./generated/client";
import { toJsonText } from "./json";
import { type Write, writeTogether } from "./write-together";

function columnOf(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/**
 * Like `createMany`, with the rows as one parameter, which is several times faster for thousands.
 * Every row has the fields of the first, and a missing value is NULL.
 */
export function rowWrites<Row extends object>(table: string, rows: Row[]): Write[] {
  const fields = Object.keys(rows[0] ?? {}) as (keyof Row & string)[];
  if (fields.length === 0) return [];
  const columns = fields.map(columnOf);
  const records = rows.map((row) => Object.fromEntries(fields.map((field, index) => [columns[index], row[field]])));
  const [name, list] = [Prisma.raw(table), Prisma.raw(columns.map((column) => `"${column}"`).join())];
  return [
    Prisma.sql`
    INSERT INTO ${name} (${list}) SELECT ${list} FROM jsonb_populate_recordset(NULL::${name}, ${toJsonText(records)}::jsonb)`,
  ];
}

export function insertRows<Row extends object>(tx: Transaction, table: string, rows: Row[]): Promise<void> {
  return writeTogether(tx, rowWrites(table, rows));
}
