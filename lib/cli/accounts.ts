import { buffer } from "node:stream/consumers";
import { createToken } from "@/lib/accounts/credentials";
import { unsafeCreateResetLink } from "@/lib/accounts/links";
import { addUser, getActiveUser } from "@/lib/accounts/users";
import { decodeText } from "@/lib/archives/text";
import { withExistingTracker, withTracker } from "./with-tracker";

export async function addUserCommand(login: string, options: { role: string; passwordStdin?: boolean }): Promise<void> {
  const password = options.passwordStdin ? decodeText(await buffer(process.stdin)).replace(/[\r\n]+$/, "") : undefined;
  await withTracker(async () => {
    const user = await addUser({ login, role: options.role, password });
    console.log(`Added ${user.role} ${user.login}.`);
    if (password === undefined) console.log(`To choose a password, open ${await unsafeCreateResetLink(user.id)}`);
  });
}

export function resetPasswordCommand(login: string): Promise<void> {
  return withExistingTracker(async () => console.log(await unsafeCreateResetLink((await getActiveUser(login)).id)));
}

export function createTokenCommand(
  login: string,
  options: { name: string; readOnly?: boolean; expiresIn?: string },
): Promise<void> {
  const { name, readOnly, expiresIn } = options;
  const limits = { readOnly, expiresInDays: expiresIn && Number(expiresIn) };
  return withExistingTracker(async () => console.log(await createToken(await getActiveUser(login), name, limits)));
}
