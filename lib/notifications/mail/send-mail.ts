import { createTransport, type SendMailOptions } from "nodemailer";
import { settings } from "@/lib/settings";

// The library would wait for minutes, and the mails behind this one with it.
const TIMEOUTS_MS = { connectionTimeout: 10_000, greetingTimeout: 30_000, socketTimeout: 60_000 };

interface SmtpError {
  code?: string;
  command?: string;
  responseCode?: number;
}

export interface Mail extends Pick<SendMailOptions, "messageId" | "inReplyTo" | "references" | "list" | "date"> {
  to: string;
  subject: string;
  text: string;
  headers?: Record<string, string>;
}

/** Given an address, the library takes its options from there alone. */
function withTimeouts(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  for (const [name, value] of Object.entries(TIMEOUTS_MS)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** Throws if another try may help. Call it outside any transaction. */
export async function sendMail({ to, subject, headers, ...mail }: Mail): Promise<void> {
  const server = settings().mail;
  if (!server) return;
  try {
    await createTransport(withTimeouts(server.smtpUrl)).sendMail({
      ...mail,
      from: { name: "Icebox", address: server.from },
      to: { name: "", address: to },
      // A mail program would decode what looks like an encoded word, and the library lets one through.
      subject: subject.replaceAll("=?", "= ?"),
      // So that nobody's out-of-office reply answers it.
      headers: { ...headers, "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" },
    });
  } catch (error) {
    const { code, command, responseCode } = error as SmtpError;
    // The server's own words are left out of the log: they repeat the address.
    const failure = `The mail server did not take a mail: ${[code, command, responseCode].filter(Boolean).join(" ")}.`;
    // A refused sign-in or sender is the operator's to mend, and the mail should wait for that.
    const isFinal = (responseCode ?? 0) >= 500 && responseCode !== 530 && (command === "RCPT TO" || command === "DATA");
    if (!isFinal) throw new Error(failure);
    console.error(`${failure} It is not tried again.`);
  }
}
