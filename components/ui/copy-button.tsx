"use client";

import copy from "copy-to-clipboard";
import { type ReactNode, useState } from "react";

/** The library also copies on a plain-HTTP intranet address, where the clipboard API is missing. */
export function CopyButton({ text, name }: { text: string; name: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <button
      type="button"
      aria-label={name}
      title={name}
      className="button-quiet text-xs"
      onClick={async () => setCopied(await copy(text))}
      onBlur={() => setCopied(false)}
    >
      {isCopied ? <i className="icon lucide--check text-success" /> : <i className="icon lucide--copy" />}
      <span aria-live="polite">{isCopied && "Copied"}</span>
    </button>
  );
}

export function CopyableText({ text, name }: { text: string; name: string }): ReactNode {
  return (
    <div className="flex items-start rounded-md border bg-subtle">
      <code className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap px-2.5 py-1.5 font-mono text-xs leading-5">
        {text}
      </code>
      <div className="p-0.5">
        <CopyButton text={text} name={name} />
      </div>
    </div>
  );
}
