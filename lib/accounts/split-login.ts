/** An imported person's login is "name@host". An account's has no host. */
export function splitLogin(login: string): { name: string; host: string | null } {
  const [name = "", host = null] = login.split("@");
  return { name, host };
}
