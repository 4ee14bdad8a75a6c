import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import { requireSignedIn, type Viewer } from "./actor";
import { hashPassword, passwordSchema, verifyPassword } from "./passwords";
import { hashSecret } from "./secrets";

export interface SignInMethods {
  hasPassword: boolean;
  providers: string[];
}

export async function getSignInMethods(viewer: Viewer): Promise<SignInMethods> {
  requireSignedIn(viewer);
  const user = await db().user.findUniqueOrThrow({ where: { id: viewer.id }, include: { identities: true } });
  return { hasPassword: user.passwordHash !== null, providers: user.identities.map(({ provider }) => provider) };
}

/** Signs every other browser out. */
export async function changePassword(
  viewer: Viewer,
  input: { current: string; next: string; session: string },
): Promise<void> {
  requireSignedIn(viewer);
  const next = parseInput(passwordSchema, input.next);
  const { passwordHash } = await db().user.findUniqueOrThrow({ where: { id: viewer.id } });
  if (passwordHash !== null && !(await verifyPassword(input.current, passwordHash))) {
    throw new Refusal("invalid", "The current password is wrong.");
  }
  await db().user.update({
    where: { id: viewer.id },
    data: {
      passwordHash: await hashPassword(next),
      credentials: { deleteMany: { kind: "session", hash: { not: hashSecret(input.session) } } },
      resetLinks: { deleteMany: {} },
    },
  });
}
