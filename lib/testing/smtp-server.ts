import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface MailServer {
  /** Point a tracker at it. */
  settings: Record<string, string>;
  receivedBy(address: string): ParsedMail[];
  /** The reply code with which it turns an address down, for as long as it is listed. */
  refusals: Map<string, number>;
  stop(): Promise<void>;
}

/** A real SMTP server on loopback, which asks for a password. */
export async function startMailServer(): Promise<MailServer> {
  const received: { recipients: string[]; mail: ParsedMail }[] = [];
  const refusals = new Map<string, number>();
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ username, password }, _session, done) {
      if (username === "icebox" && password === "p@ss:word") done(null, { user: username });
      else done(new Error("Wrong password"));
    },
    onRcptTo({ address }, _session, done) {
      const responseCode = refusals.get(address);
      done(responseCode ? Object.assign(new Error(`Not for ${address}`), { responseCode }) : null);
    },
    onData(stream, { envelope }, done) {
      simpleParser(stream).then((mail) => {
        received.push({ recipients: envelope.rcptTo.map(({ address }) => address), mail });
        done();
      }, done);
    },
  });
  const listener = server.listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  return {
    settings: {
      ICEBOX_SMTP_URL: `smtp://icebox:p%40ss%3Aword@127.0.0.1:${port}`,
      ICEBOX_MAIL_FROM: "bugs@example.com",
    },
    receivedBy: (address) => received.filter(({ recipients }) => recipients.includes(address)).map(({ mail }) => mail),
    refusals,
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
