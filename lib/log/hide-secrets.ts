import { maskSecrets } from "../analysis/secrets";

const HIDDEN = "[masked]";
const ONE_TIME_LINK = /(\/(?:setup|invitation|reset-password|confirm-address|unsubscribe)\/)[\w.%~-]{20,}/g;
// Not a package in a stack: "next@16.5.3" ends in digits.
const MAIL_ADDRESS = /(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,63}\b/gi;

function secretSettings(): string[] {
  return Object.entries(process.env).flatMap(([name, value]) =>
    /^(ICEBOX|AUTH)_.*SECRET$/.test(name) && value?.trim() ? [value.trim()] : [],
  );
}

export function hideSecrets(text: string): string {
  const hidden = secretSettings().reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  return maskSecrets(hidden).text.replace(ONE_TIME_LINK, `$1${HIDDEN}`).replace(MAIL_ADDRESS, HIDDEN);
}
