import { parentPort } from "node:worker_threads";
import { deriveIssue, type IssueTexts } from "@/lib/issues/derive-issue";

parentPort?.on("message", (batch: IssueTexts[]) => parentPort?.postMessage(batch.map(deriveIssue)));
