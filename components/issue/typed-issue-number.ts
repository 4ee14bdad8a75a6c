/** From "12", "#12" or the address of an issue of the tracker at `origin`. Another tracker's #12 is not ours. */
export function typedIssueNumber(typed: string, origin: string): number | null {
  const text = typed.trim();
  const address = URL.canParse(text) ? new URL(text) : null;
  const digits =
    address?.origin === origin ? /^\/issues\/(\d+)(?:\/|$)/.exec(address.pathname) : /^#?(\d+)$/.exec(text);
  return digits && Number(digits[1]);
}
