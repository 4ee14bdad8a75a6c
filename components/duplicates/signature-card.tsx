import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { SignatureSummary } from "@/lib/duplicates/get-signature";
import { searchUrl, term } from "@/lib/search/edit-query";

export function SignatureCard({ signature, query }: { signature: SignatureSummary; query: string }): ReactNode {
  const { name, isSpecific, targets, rocmVersions, llvmMajors, firstSeen, lastSeen } = signature;
  const links = (key: string, values: (string | number)[], prefix = ""): ReactNode[] =>
    values.map((value) => (
      <a
        key={`${key} ${value}`}
        href={searchUrl(`${query} ${term(key, value)}`)}
        className={key === "target" ? "fact fact-target" : "fact"}
      >
        {prefix + value}
      </a>
    ));
  const rows: [string, ReactNode[]][] = [
    ["Targets", links("target", targets)],
    ["Versions", [...links("rocm", rocmVersions, "ROCm "), ...links("llvm", llvmMajors, "LLVM ")]],
    ["First seen", [<Time key="first" date={firstSeen} />]],
    ["Last seen", [<Time key="last" date={lastSeen} />]],
  ];
  return (
    <div className="mb-5">
      <p className="text-muted">
        Signature <code className="font-mono text-xs">{signature.id}</code>
        {!isSpecific && " · generic: different bugs can share it"}
      </p>
      <h1 className="wrap-anywhere mt-1 font-mono font-semibold text-lg">{name}</h1>
      <dl className="mt-4 grid grid-cols-2 gap-x-8 gap-y-3 max-md:*:nth-[-n+2]:col-span-2 md:grid-cols-[2fr_2fr_1fr_1fr]">
        {rows.map(([label, values]) => (
          <div key={label}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="mt-1 flex flex-wrap gap-1">{values.length > 0 ? values : "Not given"}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
