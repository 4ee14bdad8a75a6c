"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { decodeText } from "@/lib/archives/text";
import { MEBIBYTE } from "@/lib/limits";
import { visibleText } from "@/lib/markdown/visible-text";
import { formatSize } from "@/lib/text/format-size";

/** Browsers lay out only the blocks in view, yet still find text in all of them. */
const BLOCK_LINES = 50;
/** Each frame checks which blocks are in view, so they are held in groups that are skipped whole. */
const GROUP_BLOCKS = 60;
const LINE_HEIGHT = 20;
const MAX_LINE_LENGTH = 10_000;
/** A browser cannot scroll an element much higher than these lines make it. */
const MAX_LINES = 800_000;
const MAX_BYTES = 32 * MEBIBYTE;

interface Loaded {
  blocks: { first: number; count: number; text: string }[];
  lineCount: number;
  isCut: boolean;
}

async function load(id: number): Promise<Loaded> {
  const response = await fetch(`/attachments/${id}/raw`);
  if (!response.ok) throw new Error((await response.json()).error.message);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const all = visibleText(decodeText(bytes.subarray(0, MAX_BYTES)))
    .replace(/\n$/, "")
    .split("\n");
  const lines = all
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)} […]` : line));
  const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, index) => {
    const block = lines.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES);
    return { first: index * BLOCK_LINES + 1, count: block.length, text: block.join("\n") };
  });
  const isCut = bytes.length > MAX_BYTES || all.length > MAX_LINES || all.some((line) => line.length > MAX_LINE_LENGTH);
  return { blocks, lineCount: lines.length, isCut };
}

function Block({ first, count, text, digits }: Loaded["blocks"][number] & { digits: number }): ReactNode {
  return (
    <div className="flex w-max min-w-full [content-visibility:auto]" style={{ height: count * LINE_HEIGHT }}>
      <pre
        aria-hidden
        className="sticky left-0 box-content shrink-0 select-none border-r bg-subtle px-3 text-right text-muted"
        style={{ width: `${digits}ch` }}
      >
        {Array.from({ length: count }, (_, index) => first + index).join("\n")}
      </pre>
      <pre className="px-3">{text}</pre>
    </div>
  );
}

function Lines({ blocks, lineCount }: Loaded): ReactNode {
  const [markedLine] = useState(() => Math.min(Number(/^#L(\d+)$/.exec(location.hash)?.[1] ?? 0), lineCount));
  const mark = useRef<HTMLDivElement>(null);
  useEffect(() => void mark.current?.scrollIntoView({ block: "center", inline: "start" }), []);
  return (
    <section
      aria-label="Contents"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      className="card relative max-h-[calc(100dvh-13rem)] overflow-auto font-mono text-xs leading-5"
    >
      {markedLine > 0 && (
        <div
          ref={mark}
          className="absolute inset-x-0 h-5 bg-warning/20"
          style={{ top: (markedLine - 1) * LINE_HEIGHT }}
        />
      )}
      {Array.from({ length: Math.ceil(blocks.length / GROUP_BLOCKS) }, (_, index) => {
        const group = blocks.slice(index * GROUP_BLOCKS, (index + 1) * GROUP_BLOCKS);
        const height = group.reduce((sum, { count }) => sum + count * LINE_HEIGHT, 0);
        return (
          <div key={group[0]?.first} className="w-max min-w-full [content-visibility:auto]" style={{ height }}>
            {group.map((block) => (
              <Block key={block.first} {...block} digits={String(lineCount).length} />
            ))}
          </div>
        );
      })}
    </section>
  );
}

export function TextViewer({ id }: { id: number }): ReactNode {
  const [loaded, setLoaded] = useState<Loaded | Error | null>(null);
  useEffect(() => void load(id).then(setLoaded, setLoaded), [id]);
  if (!loaded) return <p className="text-muted">Loading…</p>;
  if (loaded instanceof Error) return <Notice tone="danger">The file could not be loaded. {loaded.message}</Notice>;
  return (
    <>
      {loaded.isCut && (
        <Notice tone="info">
          This view stops at {formatSize(MAX_BYTES)}, {MAX_LINES.toLocaleString("en")} lines and{" "}
          {MAX_LINE_LENGTH.toLocaleString("en")} characters a line. Download the file for all of it.
        </Notice>
      )}
      <Lines {...loaded} />
    </>
  );
}
