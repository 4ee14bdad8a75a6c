import path from "node:path";
import { expect, test } from "vitest";
import { parseSettings } from "./settings";

test("nothing needs to be set, and an empty value counts as unset", () => {
  const defaults = {
    port: 3000,
    url: "http://localhost:3000",
    trustedProxies: [],
    logLevel: "info",
    dataDir: path.resolve("icebox-data"),
    maxUploadBytes: 100 * 1024 * 1024,
    githubUrl: "https://github.com",
    toolchainFolders: [],
    runJobs: 2,
    reduceSeconds: 600,
  };
  expect(parseSettings({})).toEqual(defaults);
  expect(parseSettings({ PORT: "", DATABASE_URL: "", ICEBOX_GITHUB_CLIENT_ID: " " })).toEqual(defaults);
});

test("values lose the space around them, as from a file with CRLF", () => {
  const env = {
    PORT: "8080",
    ICEBOX_DATA: "data",
    ICEBOX_GITHUB_WEBHOOK_SECRET: "a b",
    DATABASE_URL: "postgres://h/d",
  };
  for (const [name, value] of Object.entries(env))
    expect.soft(parseSettings({ ...env, [name]: `${value} \r` })).toEqual(parseSettings(env));
});

test("an upload may be larger than 2 GiB", () => {
  expect(parseSettings({ ICEBOX_MAX_UPLOAD_MB: "4096" }).maxUploadBytes).toBe(2 ** 32);
});

test("the address follows the port, and loses a trailing slash", () => {
  expect(parseSettings({ PORT: "8080" }).url).toBe("http://localhost:8080");
  expect(parseSettings({ ICEBOX_URL: "https://Bugs.example.com/" }).url).toBe("https://bugs.example.com");
});

test.each(["0.0.0.0", "::", "bugs.internal"])("%s is a host", (host) => {
  expect(parseSettings({ ICEBOX_HOST: host }).host).toBe(host);
});

test("a whole provider is read", () => {
  const { github, oidc } = parseSettings({
    ICEBOX_GITHUB_CLIENT_ID: "a",
    ICEBOX_GITHUB_CLIENT_SECRET: "b",
    ICEBOX_OIDC_ISSUER: "https://id.example.com/realms/gpu",
    ICEBOX_OIDC_CLIENT_ID: "c",
    ICEBOX_OIDC_CLIENT_SECRET: "d",
    ICEBOX_OIDC_NAME: "Keycloak",
  });
  expect(github).toEqual({ clientId: "a", clientSecret: "b" });
  expect(oidc).toEqual({
    issuer: "https://id.example.com/realms/gpu",
    clientId: "c",
    clientSecret: "d",
    name: "Keycloak",
  });
});

test.each([
  ["https://GitHub.example.com/", "https://github.example.com"],
  ["https://github.com", undefined],
])("GitHub at %s has the enterprise address %s", (address, url) => {
  const app = { ICEBOX_GITHUB_CLIENT_ID: "a", ICEBOX_GITHUB_CLIENT_SECRET: "b" };
  expect(parseSettings({ ...app, ICEBOX_GITHUB_URL: address }).github?.url).toBe(url);
});

test.each([
  ["ICEBOX_GITHUB_URL", "https://github.example.com/api/v3", "ICEBOX_GITHUB_URL must be an address with no path"],
  ["PORT", "http", "PORT must be a whole number from 1 to 65535."],
  ["PORT", "65536", "PORT must be a whole number from 1 to 65535."],
  ["ICEBOX_HOST", "http://localhost", "ICEBOX_HOST must be"],
  ["ICEBOX_URL", "localhost:3000", "ICEBOX_URL must be"],
  ["ICEBOX_URL", "https://example.com/bugs", "ICEBOX_URL must be an address with no path"],
  ["ICEBOX_TRUSTED_PROXIES", "loopback, nginx", "ICEBOX_TRUSTED_PROXIES must list addresses or ranges"],
  ["ICEBOX_TRUSTED_PROXIES", "0.0.0.0/0", "ICEBOX_TRUSTED_PROXIES must list addresses or ranges"],
  ["ICEBOX_LOG_LEVEL", "loud", "ICEBOX_LOG_LEVEL must be one of debug, info, warn, error."],
  ["ICEBOX_SMTP_URL", "mail.example.com:25", "ICEBOX_SMTP_URL must look like"],
  ["ICEBOX_SMTP_URL", "smtp://localhost", "ICEBOX_MAIL_FROM must be set"],
  ["ICEBOX_MAIL_FROM", "Bugs <bugs@example.com>", "ICEBOX_MAIL_FROM must be a bare address"],
  ["ICEBOX_MAX_UPLOAD_MB", "0", "ICEBOX_MAX_UPLOAD_MB must be"],
  ["ICEBOX_GITHUB_CLIENT_ID", "a", "ICEBOX_GITHUB_CLIENT_SECRET must be set, since ICEBOX_GITHUB_CLIENT_ID is."],
  ["ICEBOX_OIDC_CLIENT_ID", "a", "ICEBOX_OIDC_ISSUER and ICEBOX_OIDC_CLIENT_SECRET must be set"],
])("%s=%s is refused", (name, value, message) => {
  expect(() => parseSettings({ [name]: value })).toThrow(message);
});

test("a wrong DATABASE_URL is not repeated", () => {
  expect(() => parseSettings({ DATABASE_URL: "mysql://u:hunter2@h/d" })).toThrow(/^DATABASE_URL (?!.*hunter2)/);
});
