import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets, secretKinds } from "./secrets";

// Built from pieces, so that secret scanners leave this file alone.
const random = (length) => "a1B2c3D4e5".repeat(10).slice(0, length);
const KEY = (edge) => `-----${edge} OPENSSH PRIVATE KEY-----`;

const LEAKS = [
  ["Icebox token", "signed in with ", `icebox_${random(40)}-_a`, "."],
  ["GitHub token", "using ", `ghp_${random(36)}`, " to clone"],
  ["GitHub token", "GH_TOKEN=", `github_pat_${random(60)}`, ""],
  ["Hugging Face token", "login(", `hf_${random(34)}`, ")"],
  ["Hugging Face token", "\x1b[1m", `hf_${random(34)}`, "\x1b[0m"],
  ["AWS access key", "id ", `AKIA${"A1B2".repeat(4)}`, ""],
  ["JSON web token", "cookie ", `eyJ${random(20)}.eyJ${random(30)}.${random(30)}`, ""],
  ["password in a URL", "git clone https://ci:", "p@ss%21word", "@git.example.com/a.git"],
  ["token in a URL", "https://example.com/a?access_token=", random(20), "&x=1"],
  ["authorization header", 'curl -H "Authorization: Bearer ', random(30), '" example.com'],
  ["password or token in a flag", "serve --api-key ", random(12), " --port 80"],
  ["password or token in a flag", "tool --password=", "hunter2", ""],
  ["password or token in a flag", "docker login -u me -p ", "hunter2", " example.com"],
  ["password or token in a variable", 'export DB_PASSWORD="', "two words", '"'],
  ["password or token in a variable", "-e CI_JOB_TOKEN=", random(20), "\x1b[0m"],
  ["password or token in a variable", "AWS_SECRET_ACCESS_KEY=", `/${random(19)}/${random(19)}`, ""],
  ["password or token in a variable", '{"password": "', "hunter2", '"}'],
  ["password or token in a variable", "host=db password=", "hunter2", " port=5432"],
  ["private key", `${KEY("BEGIN")}\n`, `${random(64)}\n${random(20)}==`, `\n${KEY("END")}`],
  ["private key", `${KEY("BEGIN")}\n`, `${random(64)}\n${random(64)}`, "\n[cut]"],
];

test.each(LEAKS)("masks a %s after %j", (kind, before, secret, after) => {
  expect(maskSecrets(before + secret + after)).toEqual({ text: `${before}[masked]${after}`, masked: [kind] });
});

test.each([
  "commit 82aed4e69d70bef3c89c38a2ee85c8c41294dfc9 -cuid=7be0c41d92f3a655",
  "%t = call token @llvm.experimental.convergence.entry() ; token: !gpu.async.token",
  "_ZN5clang5Lexer3LexERNS_5TokenE clang::Token::getKind() current parser token 'return'",
  "-DMAX_TOKEN=4096 -DEOS_TOKEN=endoftext -DUSE_SECRET=ON -fmax-tokens=100 --max-num-batched-tokens 8192",
  "opt --passes=sroa -run-pass=greedy --pass-pipeline=builtin.module -fpass-plugin=a.so",
  "HF_TOKEN=$HF_TOKEN GITHUB_TOKEN=<your token> PASSWORD=*** API_KEY=/run/secrets/key PWD=/home/dev",
  "ssh://git@example.com:22/a.git https://example.com:8080/a@b hf_hub_download",
  "pass the --token option, or --password if asked",
  "Authorization: required",
  "UNEXPECTED TOKEN: identifier",
])("leaves %j alone", (text) => {
  expect(maskSecrets(text)).toEqual({ text, masked: [] });
});

test("leaves every case of the analyzer alone", () => {
  const folder = new URL("cases/", import.meta.url);
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".txt"))) {
    expect(maskSecrets(readFileSync(new URL(file, folder), "utf8")).masked, file).toEqual([]);
  }
});

test("masking twice finds nothing new", () => {
  const piece = fc.oneof(
    fc.constantFrom(...LEAKS.flatMap(([, ...parts]) => [...parts, parts.join("")]), " ", "\n"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { text } = maskSecrets(pieces.join(""));
      expect(maskSecrets(text)).toEqual({ text, masked: [] });
    }),
    { seed: 20_260_301, numRuns: 3_000 },
  );
});

test.each([0, 1_999_980, 4_000_000])("a secret at character %i of a long log is named", (place) => {
  expect(secretKinds(`${" ".repeat(place)}ghp_${random(36)}\n`)).toEqual(["GitHub token"]);
});
