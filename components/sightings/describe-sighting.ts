import type { SightingRecord } from "@/lib/sightings/get-sightings";
import type { Observation } from "@/lib/sightings/observations";

/** Such as "gfx942 with ROCm 6.4.1 at -O3". */
export function describeSetUp({ target, rocmVersion, llvmMajor, optLevel }: Observation): string {
  const compiler = rocmVersion ? `ROCm ${rocmVersion}` : llvmMajor && `LLVM ${llvmMajor}`;
  return [[target, compiler].filter(Boolean).join(" with "), optLevel && `at -${optLevel}`].filter(Boolean).join(" ");
}

export function sourceLink(sighting: SightingRecord, shownOn: number): { href: string; name: string } {
  const { source, issue, commentId, attachmentId, author } = sighting;
  const page = issue === shownOn ? "" : `/issues/${issue}`;
  const where = issue === shownOn ? "" : ` on #${issue}`;
  const privacy = sighting.private ? "private " : "";
  if (source === "run")
    return {
      href: `/runs/${sighting.runId}?result=${sighting.resultId}`,
      name: `run of a ${privacy}reproducer${where}`,
    };
  if (source === "file")
    return {
      href: `/attachments/${attachmentId}`,
      name: `${privacy}file from ${author}${where}`,
    };
  if (commentId !== null) return { href: `${page}#comment-${commentId}`, name: `comment by ${author}${where}` };
  return source === "report"
    ? { href: `${page}#report`, name: `report by ${author}${where}` }
    : { href: `${page}#timeline`, name: `entered by ${author}${where}` };
}
