import { anyOf, sequence } from "./pattern";

const MASK = "[masked]";
const PIECE_LENGTH = 2_000_000;
/** More than any format needs to see of a secret. */
const PIECE_OVERLAP = 20_000;

interface SecretFormat {
  kind: string;
  /** Matches the secret, or its lead-in as the first group and then the secret. */
  pattern: RegExp;
  /** Rejects a match by its value, or by its lead-in with the word that it continues. */
  isSecret?: (value: string, lead: string) => boolean;
}

/** A token is known by its own prefix. It starts a word, or follows a colour code or an escaped line break. */
function token(kind: string, body: RegExp): SecretFormat {
  return { kind, pattern: sequence([/()/, body], "g"), isSecret: (_, before) => /(?:^|[-_]|\dm|^n)$/.test(before) };
}

const PLACEHOLDER =
  /^(?:[$%<{[(*]|x{3,}$|\.{3}|…|(?:true|false|none|null|yes|no|on|off|unset|redacted|hidden|required|token|password|secret)$|your[_-])/i;
const FILE_OR_CODE =
  /^(?:\.{0,2}\/|~\/)(?:[\w.-]+\/)*[a-z_.-]{1,40}$|^[A-Za-z]:\\|^[A-Za-z_][\w.]*[([]|^(?:os|self|args|config|process|secrets|env)\./;
/** Tokenizers and parsers have tokens too. */
const LEXICAL_TOKEN =
  /(?:^|[_-]|-D)(?:bos|eos|pad|unk|sep|cls|mask|stop|start|end|max|min|num|per|next|first|last|new|special|image)[_-]token/i;

function isCredential(value: string, lead: string): boolean {
  if (PLACEHOLDER.test(value) || FILE_OR_CODE.test(value)) return false;
  if (/pass|pwd/i.test(lead)) return true;
  return (
    (value.length >= 20 || (value.length >= 8 && /\d/.test(value))) &&
    !LEXICAL_TOKEN.test(lead) &&
    !/^\d{1,12}$|^[A-Z_]+$|^_Z/.test(value)
  );
}

/** Visible ASCII less quotes, so that a value ends before a colour code. */
const BARE_VALUE = /[!#-&(-_a-~]{1,4000}/;
const VALUE = anyOf([/(?<=")[^"\r\n]{1,4000}(?=")/, /(?<=')[^'\r\n]{1,4000}(?=')/, BARE_VALUE]);
const URL_VALUE = /[\w%+/=.~-]{8,4000}/;

// Each pattern starts with a literal and bounds its repeats, so the time is linear in the text.
const FORMATS: SecretFormat[] = [
  {
    kind: "private key",
    pattern:
      /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\r?\n|\\n| )?)(?:(?:(?!-----)[\s\S]){16,16000}?(?=(?:\r?\n|\\n| )?-----END)|[A-Za-z\d+/=]{16,4000}(?:(?:\r?\n|\\n)[A-Za-z\d+/=]{16,4000}){0,250})/g,
  },
  token("Icebox token", /icebox_[\w-]{43}(?![\w-])/),
  token("GitHub token", /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{22,255}/),
  token("GitLab token", /gl(?:pat|rt|dt|ptt|cbt)-[\w-]{20,255}/),
  token("Hugging Face token", /hf_[A-Za-z\d]{34,64}\b/),
  token("AWS access key", /A[KS]IA[A-Z\d]{16}\b/),
  token("Google API key", /AIza[\w-]{35}/),
  token("Slack token", /xox[abeprs]-[\w-]{10,255}/),
  token("package registry token", /npm_[A-Za-z\d]{36}\b|pypi-AgE[\w-]{50,1000}|dckr_pat_[\w-]{20,255}/),
  token("API key", /sk-(?:(?:ant|proj)-[\w-]{20,255}|[A-Za-z\d]{32,255})|nvapi-[\w-]{40,255}/),
  token("JSON web token", /eyJ(?<![\w-]eyJ)[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}/),
  {
    kind: "password in a URL",
    pattern: /(:\/\/[^\s:/@]{0,100}:)[^\s/"'<>]{1,300}(?=@[\w[])/g,
    isSecret: (value) => !PLACEHOLDER.test(value.replace(/^%[\dA-F]{2}/i, "_")),
  },
  {
    kind: "token in a URL",
    pattern: sequence(
      [
        /([?&](?:(?:access_|private_|auth_)?token|api_?key|password|sig|X-Amz-(?:Signature|Security-Token))=)/,
        URL_VALUE,
      ],
      "gi",
    ),
    isSecret: isCredential,
  },
  {
    kind: "authorization header",
    pattern:
      /((?:Authorization|X-Api-Key|Private-Token|X-Auth-Token)["']?: {0,4}["']?(?:(?:Bearer|Basic|Token) {1,4})?)[\w+/=.~-]{8,8000}/gi,
    isSecret: (value, lead) =>
      !PLACEHOLDER.test(value) && (/(?:bearer|basic|token) +$/i.test(lead) || /\d/.test(value)),
  },
  {
    kind: "password or token in a flag",
    pattern: sequence(
      [/(--(?:[a-z]{1,12}-){0,2}(?:password|passwd|token|api[-_]?key|secret|secret-key)[= ]["']?)(?!-)/, VALUE],
      "g",
    ),
    isSecret: (value, lead) =>
      isCredential(value, lead) && (/[="']$/.test(lead) || !/^[a-z]{1,5}$|^(?:option|flag|argument)/.test(value)),
  },
  {
    kind: "password or token in a flag",
    pattern:
      /(\b(?:curl [^\r\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:|(?:docker|podman) login [^\r\n]{0,200}?-p ["']?|sshpass -p ?["']?))[^\s"']{1,300}/g,
    isSecret: (value) => !PLACEHOLDER.test(value),
  },
  {
    kind: "password or token in a variable",
    pattern: sequence(
      [
        /((?:TOKEN|PASSWORD|PASSWD|PASSPHRASE|SECRET|(?:API|ACCESS|SECRET|PRIVATE)_?KEY|_authToken|\bpassword(?==[^="'])|aws_secret_access_key)(?:=|["']?: | = (?=["'\w+/]{20}))["']?)/,
        VALUE,
      ],
      "g",
    ),
    isSecret: isCredential,
  },
  {
    kind: "password or token in a variable",
    pattern:
      /((?:password|passwd|api_key|(?:hf|access|auth)_token|client_secret)["']?(?: ?= ?|: ?)["'])[^\s"']{4,4000}(?=["'])/g,
    isSecret: isCredential,
  },
];

/** Replaces access tokens, passwords and private keys, and names the kinds that it found. */
export function maskSecrets(text: string): { text: string; masked: string[] } {
  const masked = new Set<string>();
  let result = text;
  for (const { kind, pattern, isSecret } of FORMATS) {
    result = result.replace(pattern, (match: string, lead: string, index: number, whole: string): string => {
      const value = match.slice(lead.length);
      const name = /[\w-]*$/.exec(whole.slice(Math.max(index - 16, 0), index))?.[0] ?? "";
      if (value.trimStart().startsWith(MASK) || (isSecret && !isSecret(value, name + lead))) return match;
      masked.add(kind);
      return lead + MASK;
    });
  }
  return { text: result, masked: [...masked] };
}

/** The kinds alone. A long log is read in pieces, since masking copies its text once for each kind that it holds. */
export function secretKinds(text: string): string[] {
  const kinds = new Set<string>();
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    for (const kind of maskSecrets(text.slice(start, start + PIECE_LENGTH + PIECE_OVERLAP)).masked) kinds.add(kind);
  }
  return [...kinds];
}
