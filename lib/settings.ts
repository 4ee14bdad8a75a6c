import path from "node:path";
import proxyAddress from "proxy-addr";
import { z } from "zod";
import { Refusal } from "./errors";
import { LIMITS, MEBIBYTE } from "./limits";

const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;

export interface Settings {
  port: number;
  /** Unset: loopback only. */
  host?: string;
  /** The public origin, with no trailing slash. */
  url: string;
  /** Addresses and ranges whose X-Forwarded-For is believed. */
  trustedProxies: string[];
  logLevel: (typeof LOG_LEVELS)[number];
  /** Absolute. */
  dataDir: string;
  /** Unset: the embedded database. */
  databaseUrl?: string;
  maxUploadBytes: number;
  /** The origin of github.com or of a GitHub Enterprise Server. */
  githubUrl: string;
  /** `url` is the origin of a GitHub Enterprise Server; unset, it is github.com. */
  github?: { clientId: string; clientSecret: string; url?: string };
  oidc?: { issuer: string; clientId: string; clientSecret: string; name: string };
  /** Unset: pushes are refused. */
  webhookSecret?: string;
  /** Unset: no mail is sent. */
  mail?: { smtpUrl: string; from: string };
  /** Folders with compilers, besides those that are found unasked. */
  toolchainFolders: string[];
  /** How many compilers this process runs at once. */
  runJobs: number;
  reduceSeconds: number;
}

type Environment = Record<string, string | undefined>;

// A file's chunks, of 1 MiB each, are numbered with 32-bit integers.
const LARGEST_UPLOAD_MIB = 2 ** 31 - 1;

function wholeNumber(largest: number, least = 1): z.ZodType<number, string> {
  const error = `must be a whole number from ${least} to ${largest}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number(error).min(least, error).max(largest, error));
}

function isWebAddress(value: string): boolean {
  return /^https?:\/\//i.test(value) && URL.canParse(value);
}

function isOrigin(value: string): boolean {
  return isWebAddress(value) && new URL(value).href === `${new URL(value).origin}/`;
}

function listOf(separator: string): z.ZodType<string[], string | undefined> {
  return z
    .string()
    .default("")
    .transform((list) =>
      list
        .split(separator)
        .map((item) => item.trim())
        .filter(Boolean),
    );
}

function areProxies(ranges: string[]): boolean {
  try {
    proxyAddress.compile(ranges);
    return true;
  } catch {
    return false;
  }
}

const schema = z.object({
  PORT: wholeNumber(65535).default(3000),
  ICEBOX_HOST: z.union([z.ipv6(), z.hostname()], "must be an IP address or a host name, such as 0.0.0.0").optional(),
  ICEBOX_URL: z
    .string()
    .refine(isOrigin, "must be an address with no path, such as https://bugs.example.com")
    .optional(),
  ICEBOX_TRUSTED_PROXIES: listOf(",").refine(areProxies, "must list addresses or ranges, such as loopback,10.0.0.0/8"),
  ICEBOX_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
  ICEBOX_DATA: z.string().default("icebox-data"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user:password@host:5432/database")
    .optional(),
  ICEBOX_MAX_UPLOAD_MB: wholeNumber(LARGEST_UPLOAD_MIB).default(LIMITS.uploadBytes / MEBIBYTE),
  ICEBOX_TOOLCHAINS: listOf(path.delimiter),
  ICEBOX_RUN_JOBS: wholeNumber(256, 0).default(2),
  ICEBOX_REDUCE_SECONDS: wholeNumber(86_400).default(600),
  ICEBOX_GITHUB_URL: z
    .string()
    .refine(isOrigin, "must be an address with no path, such as https://github.example.com")
    .optional(),
  ICEBOX_OIDC_ISSUER: z.string().refine(isWebAddress, "must be an address, such as https://id.example.com").optional(),
  ICEBOX_OIDC_NAME: z.string().default("single sign-on"),
  ICEBOX_SMTP_URL: z
    .string()
    .refine(
      (value) => /^smtps?:\/\/[^/?#]/.test(value) && URL.canParse(value),
      "must look like smtps://user:password@host:465",
    )
    .optional(),
  ICEBOX_MAIL_FROM: z
    .string()
    .regex(z.regexes.html5Email, "must be a bare address, such as bugs@example.com")
    .optional(),
});

/** The values of settings that only work together, or undefined when none of them is set. */
function allOrNone<Field extends string>(
  env: Environment,
  names: Record<Field, string>,
): Record<Field, string> | undefined {
  const fields = Object.entries<string>(names);
  const given = fields.find(([, name]) => env[name] !== undefined);
  if (!given) return undefined;
  const missing = fields.map(([, name]) => name).filter((name) => env[name] === undefined);
  if (missing.length > 0) throw new Refusal("invalid", `${missing.join(" and ")} must be set, since ${given[1]} is.`);
  return Object.fromEntries(fields.map(([field, name]) => [field, env[name]])) as Record<Field, string>;
}

export function parseSettings(environment: Environment): Settings {
  // An env file that was saved with CRLF leaves a carriage return on every value.
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()] as const);
  const env = Object.fromEntries(trimmed.filter(([, value]) => value));
  const { data, error } = schema.safeParse(env);
  // The value is left out of the message: it may hold a password.
  if (error)
    throw new Refusal("invalid", error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join("\n"));

  const github = allOrNone(env, { clientId: "ICEBOX_GITHUB_CLIENT_ID", clientSecret: "ICEBOX_GITHUB_CLIENT_SECRET" });
  const githubUrl = data.ICEBOX_GITHUB_URL && new URL(data.ICEBOX_GITHUB_URL).origin;
  const oidc = allOrNone(env, {
    issuer: "ICEBOX_OIDC_ISSUER",
    clientId: "ICEBOX_OIDC_CLIENT_ID",
    clientSecret: "ICEBOX_OIDC_CLIENT_SECRET",
  });
  return {
    port: data.PORT,
    host: data.ICEBOX_HOST,
    url: new URL(data.ICEBOX_URL ?? `http://localhost:${data.PORT}`).origin,
    trustedProxies: data.ICEBOX_TRUSTED_PROXIES,
    logLevel: data.ICEBOX_LOG_LEVEL,
    dataDir: path.resolve(/* turbopackIgnore: true */ data.ICEBOX_DATA),
    databaseUrl: data.DATABASE_URL,
    maxUploadBytes: data.ICEBOX_MAX_UPLOAD_MB * MEBIBYTE,
    githubUrl: githubUrl ?? "https://github.com",
    github: github && { ...github, url: githubUrl === "https://github.com" ? undefined : githubUrl },
    oidc: oidc && { ...oidc, name: data.ICEBOX_OIDC_NAME },
    webhookSecret: env.ICEBOX_GITHUB_WEBHOOK_SECRET,
    mail: allOrNone(env, { smtpUrl: "ICEBOX_SMTP_URL", from: "ICEBOX_MAIL_FROM" }),
    toolchainFolders: data.ICEBOX_TOOLCHAINS,
    runJobs: data.ICEBOX_RUN_JOBS,
    reduceSeconds: data.ICEBOX_REDUCE_SECONDS,
  };
}

// The launcher and Next's bundles each hold a copy of this module, and must agree: the launcher
// reads the settings before it points DATABASE_URL at the embedded database.
const shared = globalThis as { iceboxSettings?: Settings };

export function settings(): Settings {
  shared.iceboxSettings ??= parseSettings(process.env);
  return shared.iceboxSettings;
}

/** For the commands that only call a tracker. They run in others' jobs, where DATABASE_URL or PORT is not ours. */
export function trackerUrl(): string {
  const { ICEBOX_URL, PORT } = process.env;
  return parseSettings(ICEBOX_URL?.trim() ? { ICEBOX_URL } : { PORT }).url;
}
