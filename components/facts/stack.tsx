import { clsx } from "clsx";
import type { ReactNode } from "react";
import { LazyDetails } from "@/components/ui/fold";
import type { Frame } from "@/lib/analysis/types";
import { factSearchUrl } from "./fact-search";

/** Past this many named frames, the rest of the stack is folded too. */
const FRAMES_SHOWN = 6;

interface Run {
  isFolded: boolean;
  frames: (Frame & { index: number })[];
}

function foldRuns(frames: Frame[]): Run[] {
  const runs: Run[] = [];
  let shown = 0;
  for (const [index, frame] of frames.entries()) {
    const isFolded = frame.role !== "top" && (frame.role === "noise" || frame.name === null || shown >= FRAMES_SHOWN);
    if (!isFolded) shown++;
    if (runs.at(-1)?.isFolded !== isFolded) runs.push({ isFolded, frames: [] });
    runs.at(-1)?.frames.push({ ...frame, index });
  }
  return runs;
}

function FrameRows({ frames }: Pick<Run, "frames">): ReactNode {
  return frames.map(({ index, name, location, role }) => (
    <div key={index} className={clsx("flex gap-3 px-4 py-0.5", role === "top" && "bg-accent-soft")}>
      <span className="w-7 shrink-0 text-right text-muted">#{index}</span>
      <span className="wrap-anywhere min-w-0 flex-1">
        {name && role !== "noise" ? (
          <a
            href={factSearchUrl("topFrame", name)}
            className={clsx("hover:underline", role === "top" && "font-semibold text-accent")}
          >
            {name}
          </a>
        ) : (
          <span className="text-muted">{name ?? "no symbol"}</span>
        )}
        {role === "top" && (
          <span className="ml-2 whitespace-nowrap font-medium font-sans text-accent">← top frame</span>
        )}
      </span>
      <span className="max-w-[35%] truncate text-muted max-sm:hidden">{location}</span>
    </div>
  ));
}

function foldedName({ frames }: Run): string {
  const count = frames.length === 1 ? "1 frame" : `${frames.length} frames`;
  if (frames.every(({ name }) => name === null)) return `${count} without symbols`;
  return frames.some(({ role, name }) => role !== "noise" && name)
    ? `${frames.length} more`
    : `${count} of error handling or drivers`;
}

export function Stack({ frames }: { frames: Frame[] }): ReactNode {
  return (
    <div className="font-mono text-xs leading-5">
      {foldRuns(frames).map((run) =>
        run.isFolded ? (
          <LazyDetails
            key={run.frames[0]?.index}
            title={foldedName(run)}
            titleClassName="py-0.5 pl-14 font-sans text-muted hover:bg-hover hover:text-ink"
          >
            <FrameRows frames={run.frames} />
          </LazyDetails>
        ) : (
          <FrameRows key={run.frames[0]?.index} frames={run.frames} />
        ),
      )}
    </div>
  );
}
