import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import { fixText, stateText } from "@/lib/cli/format-issue";
import { printableLine } from "@/lib/cli/printable";
import { callTracker } from "@/lib/cli/remote";
import type { CrashOutcome } from "@/lib/crash-reports/report-crash";
import { Refusal } from "@/lib/errors";
import type { IssueRecord } from "@/lib/issues/get-issues";
import type { Consent, Outgoing } from "./confirm-report";

async function fileReport({ title, body, confidential, isNew }: Outgoing): Promise<Omit<CrashOutcome, "masked">> {
  const report = { title, body, confidential };
  if (!isNew) return callTracker<CrashOutcome>("/crash-reports", report);
  return { isNew, issue: await callTracker<IssueRecord>("/issues", report), fix: null };
}

/** Files go only to a new issue, so that a crash in every nightly build does not pile them up. */
export async function sendReport(outgoing: Outgoing, consent: Consent): Promise<void> {
  const { isNew, issue, fix } = await fileReport(outgoing);
  const news = isNew ? `Filed #${issue.number}` : `This crash is known as #${issue.number} (${stateText(issue)})`;
  console.error(printableLine(`${news}: ${issue.url}`));
  if (fix) console.error(fixText(fix));
  if (!isNew) return;
  // The tracker decides, and may not agree with the matches that were shown.
  if (consent === "sighting") return console.error("The known issue could not take the sighting. No files were sent.");

  const failures: string[] = [];
  for (const { name, origin, bytes } of outgoing.files) {
    const query = new URLSearchParams({ name, private: String(outgoing.arePrivate) });
    await callTracker<AttachmentInfo>(`/issues/${issue.number}/attachments?${query}`, bytes).then(
      (file) => console.error(printableLine(`Attached ${file.name}${file.private ? ", private" : ""}.`)),
      (error: Error) => failures.push(`${origin} was not attached: ${error.message}`),
    );
  }
  if (failures.length > 0) throw new Refusal("invalid", failures.join("\n"));
}
