import { randomBytes } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import pg from "pg";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { makeDataFolder } from "../../testing/data-folder";
import { removeFolder } from "../../testing/temporary-folder";
import { Backend } from "./backend";
import { LONGEST_SILENCE_MS, serveClient } from "./client-session";
import { DATABASE_DIR, QUERY_SOCKET } from "./layout";
import { openPGlite } from "./open-pglite";

let dataDir: string;
let backend: Backend;
let server: net.Server;
let accepted: net.Socket;
let pool: pg.Pool;

beforeAll(async () => {
  dataDir = await makeDataFolder();
  backend = new Backend(await openPGlite(path.join(dataDir, DATABASE_DIR)));
  server = net.createServer((socket) => {
    accepted = socket;
    serveClient(socket, backend);
  });
  await once(server.listen(path.join(dataDir, QUERY_SOCKET)), "listening");
  pool = new pg.Pool({ host: dataDir, port: 5432, user: "postgres", max: 10 });
});

afterAll(async () => {
  await pool.end();
  server.close();
  await backend.close();
  removeFolder(dataDir);
});

beforeEach(async () => {
  await pool.query("DROP TABLE IF EXISTS t; CREATE TABLE t (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
});

afterEach(() => vi.useRealTimers());

async function connect(options: pg.ClientConfig = {}) {
  const client = new pg.Client({ host: dataDir, port: 5432, user: "postgres", ...options });
  client.on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const stored = async () => (await pool.query("SELECT n FROM t ORDER BY n")).rows.map((row) => row.n);
const upTo = (length: number) => Array.from({ length }, (_, n) => n);

test("pooled queries get their own answers, and their own errors", async () => {
  const answers = await Promise.all(
    upTo(3000).map((n) =>
      pool.query(`SELECT ${n} + $1::int / $2::int AS sum`, [n, n % 50 === 0 ? 0 : 1]).then(
        ({ rows }) => rows[0].sum,
        (error) => error.message,
      ),
    ),
  );
  expect(answers).toEqual(upTo(3000).map((n) => (n % 50 === 0 ? "division by zero" : 2 * n)));
});

test("concurrent transactions commit and roll back apart", async () => {
  await Promise.all(
    upTo(100).map(async (n) => {
      const client = await pool.connect();
      await client.query("BEGIN");
      await client.query("INSERT INTO t VALUES ($1)", [n]);
      await client.query(n % 2 ? "ROLLBACK" : "COMMIT");
      client.release();
    }),
  );
  expect(await stored()).toEqual(upTo(50).map((n) => 2 * n));
});

test.each([
  ["parsed", "SELEC $1", ["1"], "syntax error"],
  ["bound", "SELECT $1::int", ["one"], "invalid input syntax"],
  ["run", "SELECT $1::int / n FROM generate_series(1, 0, -1) n", ["1"], "division by zero"],
  ["committed", "INSERT INTO t VALUES ($1), ($1)", ["1"], "duplicate key"],
])("a query that fails as it is %s leaves the connection in step", async (_, sql, values, message) => {
  const client = await connect();
  await expect(client.query(sql, values)).rejects.toThrow(message);
  expect(await stored()).toEqual([]);
  expect((await client.query("SELECT $1::int AS n", [7])).rows).toEqual([{ n: 7 }]);
});

test("a failed transaction does not fail another client's query", async () => {
  const client = await connect();
  await client.query("BEGIN");
  await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
  const other = stored();
  await expect(client.query("SELECT 1")).rejects.toThrow("transaction is aborted");
  await client.query("ROLLBACK");
  expect(await other).toEqual([]);
});

test("thousands of errors do not wear the backend out", async () => {
  const client = await connect();
  for (const n of upTo(5000)) await expect(client.query("SELECT $1::int / 0", [n])).rejects.toThrow("division by zero");
});

test("a client that drops inside a transaction is rolled back", async () => {
  const client = await connect();
  await client.query("BEGIN; INSERT INTO t VALUES (1)");
  client.connection.stream.destroy();
  expect(await stored()).toEqual([]);
});

test("a client that drops before it ends its batch is rolled back", async () => {
  const { connection } = await connect();
  connection.removeAllListeners("commandComplete");
  connection.parse({ name: "", text: "INSERT INTO t VALUES (1)", types: [] }, true);
  connection.bind({}, true);
  connection.execute({}, true);
  connection.flush();
  await once(connection, "commandComplete");
  connection.stream.destroy();
  expect(await stored()).toEqual([]);
});

test("a client that drops while it waits for its turn does not keep it", async () => {
  const [first, second] = [await connect(), await connect()];
  await first.query("BEGIN");
  const abandoned = second.query("BEGIN; INSERT INTO t VALUES (1)").catch(() => {});
  await first.query("SELECT 1");
  second.connection.stream.destroy();
  await abandoned;
  await first.query("COMMIT");
  expect(await stored()).toEqual([]);
});

test("a client that goes silent inside a transaction is dropped", async () => {
  const client = await connect();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await client.query("BEGIN; INSERT INTO t VALUES (1)");
  vi.advanceTimersByTime(LONGEST_SILENCE_MS);
  vi.useRealTimers();
  expect(await stored()).toEqual([]);
});

test("clients may give the same name to different statements, which go when they do", async () => {
  const clients = [await connect(), await connect()];
  for (const value of [1, 2]) {
    for (const [n, client] of clients.entries()) {
      const { rows } = await client.query({
        name: "same",
        text: `SELECT ${n} AS n, $1::int AS value`,
        values: [value],
      });
      expect(rows).toEqual([{ n, value }]);
    }
  }
  await Promise.all(clients.map((client) => client.end()));
  await expect.poll(async () => (await pool.query("SELECT name FROM pg_prepared_statements")).rows).toEqual([]);
});

test("one client's settings do not reach another", async () => {
  const client = await connect({ options: "-c timezone=Asia/Tokyo" });
  await client.query("SET search_path = nowhere; SET timezone = 'Asia/Tokyo'");
  const { rows } = await pool.query("SELECT current_setting('timezone') AS zone, current_schema() AS schema");
  expect(rows).toEqual([{ zone: "UTC", schema: "public" }]);
});

test("a large value goes in and comes back whole", async () => {
  const bytes = randomBytes(20_000_000);
  const { rows } = await pool.query("SELECT $1::bytea AS bytes", [bytes]);
  expect(bytes.equals(rows[0].bytes)).toBe(true);
});

test("a query is answered in one write", async () => {
  const client = await connect();
  const write = vi.spyOn(accepted, "write");
  await client.query("SELECT generate_series(1, $1::int)", [5000]);
  expect(write).toHaveBeenCalledTimes(1);
});
