import { type ClipboardEvent, type ReactNode, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { formatSize } from "@/lib/text/format-size";
import type { Attaching } from "./use-uploads";

/** Beyond this, a browser's text box lags at every key. */
const LARGE_PASTE_LENGTH = 250_000;

interface LargePaste {
  onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void;
  notice: ReactNode;
}

/** A paste of files, or of a very long text, is attached. The text can be brought into the box after all. */
export function useLargePaste(attaching: Attaching | undefined, append: (text: string) => void): LargePaste {
  const [pasted, setPasted] = useState<{ text: string; id: number } | null>(null);
  const file = attaching?.files.find(({ id }) => id === pasted?.id);

  async function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): Promise<void> {
    if (!attaching) return;
    const { clipboardData } = event;
    // Copying from a spreadsheet brings a picture along with the text.
    if (!clipboardData.types.includes("text/plain")) for (const each of clipboardData.files) attaching.upload(each);
    const text = clipboardData.getData("text/plain");
    if (text.length <= LARGE_PASTE_LENGTH) return;
    event.preventDefault();
    const id = await attaching.upload(new File([text], "pasted.log"));
    if (id !== null) setPasted({ text, id });
    else append(text);
  }

  return {
    onPaste,
    notice: pasted && file && (
      <Notice tone="info">
        The paste of {formatSize(file.size)} is attached as {file.name}, and read for facts like the text.{" "}
        <button
          type="button"
          className="link"
          onClick={() => {
            attaching?.remove(file.id);
            append(pasted.text);
          }}
        >
          Put it in the text instead
        </button>
      </Notice>
    ),
  };
}
