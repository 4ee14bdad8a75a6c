import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { Refusal } from "@/lib/errors";
import { unsafeExportRecords } from "@/lib/import/export-records";
import { withTracker } from "./with-tracker";

async function* lines(): AsyncGenerator<string> {
  for await (const record of unsafeExportRecords()) {
    // JSON leaves these controls as they are, and a terminal would act on them.
    const escaped = (char: string): string => `\\u00${char.charCodeAt(0).toString(16)}`;
    yield `${JSON.stringify(record).replace(/[\x7f-\x9f]/g, escaped)}\n`;
  }
}

export function exportCommand(file: string | undefined): Promise<void> {
  return withTracker(async () => {
    if (file === undefined || file === "-") return pipeline(lines, process.stdout, { end: false });
    // It holds confidential issues.
    await pipeline(lines, createWriteStream(file, { mode: 0o600 })).catch((error: NodeJS.ErrnoException) => {
      throw error.syscall === "open" || error.code === "ENOSPC"
        ? new Refusal("invalid", `Cannot write ${file}: ${error.message}.`)
        : error;
    });
  });
}
