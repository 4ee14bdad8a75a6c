/** The sandbox, or the program in it, did not start. That says nothing of the reproducer. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";

  constructor(readonly detail: string) {
    super(`The sandbox did not start: ${detail}`);
  }
}

const REMEDIES: [RegExp, string][] = [
  [/bwrap is not on PATH/, "bubblewrap is not installed. Install it, as with `apt install bubblewrap`."],
  [/Unknown option/, "This bubblewrap is too old. Install version 0.8 or later."],
  [/prlimit.*No such file/, "prlimit is not installed. Install it, as with `apt install util-linux`."],
  [
    /mount proc/,
    "bubblewrap may not mount /proc here. In Docker, start the container with `--security-opt systempaths=unconfined`.",
  ],
  [
    /uid map|RTM_NEWADDR|make \/ slave/,
    "A security policy keeps bubblewrap from using its namespaces. Allow it in AppArmor: on Ubuntu, with the bwrap-userns-restrict profile.",
  ],
  [
    /namespace/,
    "bubblewrap may not create user namespaces. Enable them (sysctl user.max_user_namespaces and kernel.unprivileged_userns_clone) or, in a container, allow them in its seccomp profile.",
  ],
];

export function explainSandboxFailure(detail: string): string {
  const remedy = REMEDIES.find(([pattern]) => pattern.test(detail))?.[1];
  return remedy ?? `bubblewrap did not start (${detail.split("\n", 1)[0]}). It needs unprivileged user namespaces.`;
}
