import { pipeline } from "node:stream/promises";
import { writeWholeFile } from "@/lib/backup/write-whole-file";
import { unsafeExportRecords } from "@/lib/import/export-records";
import { escapeUnits } from "@/lib/text/escape-units";
import { interruptibly } from "./interruptibly";
import { withExistingTracker } from "./with-tracker";

async function* lines(): AsyncGenerator<string> {
  for await (const record of unsafeExportRecords()) {
    // JSON leaves these controls as they are, and a terminal would act on them.
    yield `${escapeUnits(JSON.stringify(record), /[\x7f-\x9f]/g)}\n`;
  }
}

export function exportCommand(file: string | undefined): Promise<void> {
  return withExistingTracker(() =>
    file === undefined || file === "-"
      ? pipeline(lines, process.stdout, { end: false })
      : interruptibly("export", (signal) => writeWholeFile(file, (output) => pipeline(lines, output, { signal }))),
  );
}
