const REASONS: [RegExp, string][] = [
  [/^@|^-config\b/, "It reads more arguments from a file."],
  [/^-load\b|plugin/, "It loads a plugin."],
  [/^-(?:B|exec-|fuse-ld|ld-path|gcc-|print-changed)|-tool\b|-script\b/, "It chooses a program to run."],
  [/^-(?:[lL]|Wl,|Xlinker|Xoffload-linker|shared|static|rdynamic|hip-link)/, "Nothing is linked."],
  [/^-(?:W[ap],|X)/, "It passes arguments on to another program."],
  [/^-(?:M|save-|ftime-trace|fsave-|fcrash-|dependency-file|serialize-)|-output\b|dump/, "It writes a file."],
  [
    /^-(?:I|i[nmsqdv]|resource-dir|sysroot|mlink-|fprofile|fmodule)|-(?:path|dir|file)\b|\//,
    "It names a file or folder outside the job.",
  ],
  [/^[^-]/, "Only the chosen file is compiled."],
];

/** Words for the user. What is dropped is decided by the allow-list alone. */
export function reasonToDrop(spelled: string): string {
  const inner = spelled.replace(/^-(?:mllvm|Xclang|Xarch_device)=-?(?=[-@])/, "");
  return REASONS.find(([pattern]) => pattern.test(inner))?.[1] ?? "It is not on the list of allowed arguments.";
}
