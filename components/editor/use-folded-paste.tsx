import { type ClipboardEvent, type ReactNode, useState } from "react";
import { formatSize } from "@/lib/text/format-size";

/** With more in it than this, a browser's text box lags at every key. */
const LONG_PASTE = 200_000;

interface FoldedPaste {
  /** The part of the text that is in the box. */
  shown: string;
  onType(shown: string): void;
  onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void;
  /** Stands for the rest. */
  row: ReactNode;
}

function joined(start: string, end: string): string {
  return start === "" || end === "" || start.endsWith("\n") ? start + end : `${start}\n${end}`;
}

/** Keeps a very long paste out of the box. It is part of the text all the same, after what the box holds. */
export function useFoldedPaste(value: string, onChange: (value: string) => void): FoldedPaste {
  const [parts, setParts] = useState({ shown: "", folded: "", whole: "" });
  // A text that was set from outside is shown whole.
  const { shown, folded } = parts.whole === value ? parts : { shown: value, folded: "" };

  function change(shown: string, folded: string): void {
    const whole = joined(shown, folded);
    setParts({ shown, folded, whole });
    onChange(whole);
  }

  return {
    shown,
    onType: (typed) => change(typed, folded),
    onPaste(event) {
      const text = event.clipboardData.getData("text/plain");
      if (text.length <= LONG_PASTE) return;
      event.preventDefault();
      const { selectionStart, selectionEnd } = event.currentTarget;
      // As the box would have made them.
      const pasted = text.replace(/\r\n?/g, "\n");
      change(shown.slice(0, selectionStart), joined(folded, pasted) + shown.slice(selectionEnd));
    },
    row: folded !== "" && (
      <div role="status" className="flex flex-wrap items-center gap-x-2 border-t bg-subtle py-1 pr-1 pl-3 text-xs">
        <span className="font-medium">Then {formatSize(folded.length)} of pasted text:</span>
        <code className="min-w-24 flex-1 truncate font-mono text-muted">{folded.slice(0, 200)}</code>
        <button type="button" className="button-quiet" onClick={() => change(value, "")}>
          Show it in the box
        </button>
        <button
          type="button"
          aria-label="Remove the pasted text"
          className="button-quiet"
          onClick={() => change(shown, "")}
        >
          <i className="icon lucide--x" />
        </button>
      </div>
    ),
  };
}
