/** Cells by row and column. */
export type Rows = Record<string, Record<string, number | string>>;

export interface Table {
  title: string;
  rows: Rows;
}

function formatCell(cell: number | string = ""): string {
  return typeof cell === "string" ? cell : cell.toLocaleString("en", { maximumSignificantDigits: cell < 1000 ? 3 : 9 });
}

export function formatTable({ title, rows }: Table): string {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const rounded = (cell?: number | string): typeof cell => (Number(cell) >= 100 ? Math.round(Number(cell)) : cell);
  const lines = [
    [title, ...columns],
    ["---", ...columns.map(() => "---:")],
    ...Object.entries(rows).map(([name, row]) => [name, ...columns.map((column) => formatCell(rounded(row[column])))]),
  ];
  return `\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`;
}

/** Sets tables of one title side by side. `label` tells their columns apart. */
export function joinTables(runs: { label: string; tables: Table[] }[], columns: RegExp): Table[] {
  const joined: Record<string, Rows> = {};
  for (const { label, tables } of runs) {
    for (const { title, rows } of tables) {
      const all = joined[title] ?? {};
      for (const [name, row] of Object.entries(rows)) {
        const cells = Object.entries(row).filter(([column]) => columns.test(column));
        all[name] = {
          ...all[name],
          ...Object.fromEntries(cells.map(([column, cell]) => [`${label}: ${column}`, cell])),
        };
      }
      joined[title] = all;
    }
  }
  return Object.entries(joined).map(([title, rows]) => ({ title, rows }));
}
