import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import type { FixedIn } from "@/lib/issues/changes";
import type { Fields } from "@/lib/result";

function Commit({ commit }: { commit: string }): ReactNode {
  const short = /\b([\da-f]{10})[\da-f]*\/?$/i.exec(commit)?.[1] ?? commit;
  return /^https?:\/\//i.test(commit) ? (
    <a href={commit} rel="nofollow noopener noreferrer" className="fact">
      {short}
    </a>
  ) : (
    <span title={commit} className="fact hover:text-ink">
      {short}
    </span>
  );
}

export function FixedInFacts({ fixedIn: { rocm, llvm, commit } }: { fixedIn: FixedIn }): ReactNode {
  return (
    <span className="inline-flex max-w-full flex-wrap gap-1 text-ink">
      {rocm && (
        <a href={`/releases/${encodeURIComponent(rocm)}`} className="fact">
          ROCm {rocm}
        </a>
      )}
      {llvm && <span className="fact hover:text-ink">LLVM {llvm}</span>}
      {commit && <Commit commit={commit} />}
    </span>
  );
}

export function FixedInFields({ fixedIn }: { fixedIn: FixedIn | null }): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label="Fixed in ROCm" name="rocm" defaultValue={fixedIn?.rocm ?? ""} placeholder="Such as 7.0.1" />
      <Field label="Fixed in LLVM" name="llvm" defaultValue={fixedIn?.llvm ?? ""} placeholder="Such as 21" />
      <Field
        label="Commit"
        name="commit"
        defaultValue={fixedIn?.commit ?? ""}
        placeholder="A hash or a link"
        className="col-span-2"
      />
    </div>
  );
}

export function fixedInFrom({ rocm = "", llvm = "", commit = "" }: Fields): FixedIn {
  return { rocm, llvm, commit };
}
