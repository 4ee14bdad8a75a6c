import { loginSchema } from "@/lib/accounts/users";
import { refund, reset, spend } from "./counters";
import type { RateName } from "./rates";

function countsOf(address: string, login: string): [RateName, string][] {
  // Every spelling that opens an account counts against it.
  const account = loginSchema.safeParse(login).data ?? "";
  return [
    ["guess", `${address} ${account}`],
    ["guess-from-address", address],
    ["guess-at-account", account],
  ];
}

/** Counts before the check, so that guesses sent together cannot pass the limit, and gives a right one back. */
export async function limitGuesses<Match>(address: string, login: string, check: () => Promise<Match>): Promise<Match> {
  const counts = countsOf(address, login);
  for (const [name, key] of counts) await spend(name, key);
  const match = await check();
  if (match) for (const [name, key] of counts) await refund(name, key);
  return match;
}

/** For an account that has just been given a password. The address's guesses at others still count. */
export async function forgetGuesses(address: string, login: string): Promise<void> {
  for (const [name, key] of countsOf(address, login)) if (name !== "guess-from-address") await reset(name, key);
}
