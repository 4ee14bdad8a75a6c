import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import {
  bindMigrationAwareSqlAdapterFactory,
  ColumnTypeEnum,
  type SqlMigrationAwareDriverAdapterFactory,
} from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { holdEmbeddedDatabase } from "../lib/db/embedded/hold";
import { migrate } from "../lib/db/migrate";
import { packageRoot } from "../lib/package-root";

interface EngineBindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

// The adapter rejects the catalog types "char" and name, and their arrays. By type id.
const AS_TEXT: Record<number, number> = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };

/** The SQL that the migrations lack to match schema.prisma, or undefined if they match. */
export async function diffSchema(): Promise<string | undefined> {
  const scratch = mkdtempSync(path.join(os.tmpdir(), "icebox-schema-"));
  const database = await holdEmbeddedDatabase(scratch);
  const pool = new pg.Pool({ connectionString: database.url });
  try {
    await migrate(database.url);
    const content = readFileSync(path.join(packageRoot(), "prisma/schema.prisma"), "utf8");
    const files = [{ path: "schema.prisma", content }];
    const engine = await (await loadEngine()).new(
      { datamodels: [["schema.prisma", content]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(catalogAdapter(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : `${stdout?.trim()}\n`;
  } finally {
    await pool.end();
    await database.release();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The WebAssembly engine, since the native one is downloaded from outside the npm registry. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const entry = import.meta.resolve("@prisma/schema-engine-wasm");
  const bindings: EngineBindings & WebAssembly.ModuleImports = await import(new URL("schema_engine_bg.js", entry).href);
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  const wasm = new WebAssembly.Module(readFileSync(new URL("schema_engine_bg.wasm", entry)));
  const { exports } = new WebAssembly.Instance(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

/** Prisma's adapter, corrected so that the engine can read the catalog through it. */
function catalogAdapter(pool: pg.Pool): SqlMigrationAwareDriverAdapterFactory {
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
      const result = await query(config, values);
      for (const field of result.fields ?? []) field.dataTypeID = AS_TEXT[field.dataTypeID] ?? field.dataTypeID;
      return result;
    },
  });

  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (statement) => {
      const result = await queryRaw(statement);
      // The engine panics on a CHECK constraint unless this column is a character.
      const column = result.columnNames.indexOf("constraint_type");
      if (column >= 0) result.columnTypes[column] = ColumnTypeEnum.Character;
      return result;
    };
    return adapter;
  };
  return factory;
}
