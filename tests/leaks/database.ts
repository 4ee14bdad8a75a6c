import { expect, vi } from "vitest";
import { pool } from "@/lib/db/client";

/** Resolves when the server has sent its notifications and done the jobs that are due. */
export function backgroundWork(): Promise<void> {
  return vi.waitFor(
    async () => {
      const { rows } = await pool().query(`
        SELECT 'dispatch' FROM activities WHERE pending
        UNION ALL SELECT name FROM pgboss.job WHERE state < 'completed' AND start_after <= now() AND name !~ '^__'`);
      expect(rows).toEqual([]);
    },
    { timeout: 50_000, interval: 200 },
  );
}

/** Mail waits in the queue, as when its server is away, until the returned function is called. */
export async function holdMail(): Promise<() => Promise<void>> {
  await pool().query(`
    CREATE FUNCTION postpone() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN NEW.start_after = now() + interval '1 day'; RETURN NEW; END $$;
    CREATE TRIGGER postpone BEFORE INSERT ON pgboss.job FOR EACH ROW WHEN (NEW.name = 'send-mail')
      EXECUTE FUNCTION postpone()`);
  return async () => {
    await pool().query("UPDATE pgboss.job SET start_after = now() WHERE name = 'send-mail'");
    await backgroundWork();
  };
}

/** These change in the dispatcher's own time, or with every request. */
const UNWATCHED = ["activities", "search_matches", "notifications", "rate_limits"];

/** From now on, each row that is added, changed or deleted is noted. A person only marks a notification as read. */
export async function watchTables(): Promise<void> {
  const { rows } = await pool().query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const events = rows
    .filter(({ tablename }) => !UNWATCHED.includes(tablename))
    .map(({ tablename }) => `INSERT OR UPDATE OR DELETE ON "${tablename}"`)
    .concat("UPDATE OF unread ON notifications");
  await pool().query(`
    CREATE TABLE changed_tables (name text, difference numeric);
    CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO changed_tables VALUES
        (TG_TABLE_NAME, hashtextextended(NEW::text, 0)), (TG_TABLE_NAME, -hashtextextended(OLD::text, 0)::numeric);
      RETURN NULL;
    END $$;
    ${events.map((event) => `CREATE TRIGGER watch AFTER ${event} FOR EACH ROW EXECUTE FUNCTION note_change();`).join("")}`);
}

/** The tables whose rows differ from when it was last asked. */
export async function changedTables(): Promise<string[]> {
  const { rows } = await pool().query(`
    WITH noted AS (DELETE FROM changed_tables RETURNING *) SELECT name FROM noted GROUP BY 1 HAVING sum(difference) <> 0`);
  return rows.map(({ name }) => name);
}
