import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MIGRATIONS_DIR, readMigrations } from "../lib/db/migrate";
import { diffSchema } from "./schema-diff";

const name = process.argv[2] ?? "";
if (!/^[a-z][a-z0-9_-]*$/.test(name)) {
  console.error("Usage: npm run db:migration -- NAME (lower-case letters, digits, - and _)");
  process.exit(2);
}

const sql = await diffSchema();
if (sql) {
  const number = Number.parseInt(readMigrations().at(-1)?.name ?? "0", 10) + 1;
  const file = path.join(MIGRATIONS_DIR, `${String(number).padStart(4, "0")}_${name}`, "migration.sql");
  mkdirSync(path.dirname(file));
  writeFileSync(file, sql);
  console.log(`Wrote ${path.relative(process.cwd(), file)}`);
} else {
  console.log("The migrations already match the schema.");
}
