import { diffSchema } from "./schema-diff";

const sql = await diffSchema();
if (sql) {
  console.error(`The migrations lack this part of the schema. Run: npm run db:migration -- NAME\n\n${sql}`);
  process.exitCode = 1;
} else {
  console.log("The migrations match the schema.");
}
