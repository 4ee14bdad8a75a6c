"use client";

import { useCombobox } from "downshift";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { queryOfDumpAction } from "@/app/issues/actions";
import { callAction } from "@/components/ui/call-action";
import { useFetched } from "@/components/ui/use-fetched";
import { LIMITS } from "@/lib/limits";
import { searchUrl } from "@/lib/search/edit-query";
import type { KnownValue } from "@/lib/search/known-values";
import { type Completion, completionsFor, type Typing, typingAt } from "./completions";

export function SearchBox({ query, page = "/issues" }: { query: string; page?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typing, setTyping] = useState<Typing | null>(null);
  const known = useFetched<{ term: string; items: KnownValue[] }>(
    typing?.key ? `/api/v1/search/values?term=${typing.key}` : null,
  );
  const items = typing ? completionsFor(typing, known?.term === typing.key ? known.items : []) : [];

  function follow(): void {
    setTyping(input.current && typingAt(input.current.value, input.current.selectionStart ?? 0));
  }

  function complete({ insert, span }: Completion): void {
    input.current?.setRangeText(insert, span.start, span.end, "end");
    follow();
  }

  const { getInputProps, getMenuProps, getItemProps, highlightedIndex } = useCombobox({
    items,
    isOpen: items.length > 0,
    selectedItem: null,
    itemToString: (item) => item?.name ?? "",
    onSelectedItemChange: ({ selectedItem }) => selectedItem && complete(selectedItem),
    onStateChange: ({ type }) => {
      const { InputBlur, InputKeyDownEscape } = useCombobox.stateChangeTypes;
      if (type === InputBlur || type === InputKeyDownEscape) setTyping(null);
    },
  });

  // The field keeps its own text, so that nothing typed before the page came alive is lost.
  const { value: _, ...inputProps } = getInputProps({
    ref: input,
    "aria-labelledby": undefined,
    onChange: follow,
    onClick: follow,
    onKeyDown(event) {
      const choice = items[Math.max(highlightedIndex, 0)];
      if (event.key === "Tab" && !event.shiftKey && typing?.text && choice) {
        event.preventDefault();
        complete(choice);
      }
      if (event.key === "Escape" && items.length === 0) event.currentTarget.blur();
      if (event.key === "ArrowDown" && !typing) follow();
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) setTyping(null);
      // Enter searches unless a completion has been chosen.
      if (event.key === "Enter" && highlightedIndex < 0)
        Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    },
  });

  /** A dump may not fit in an address, so the server turns it into a search first. */
  async function searchFor(text: string): Promise<void> {
    const result = await callAction(() => queryOfDumpAction(text));
    location.assign(searchUrl((result.ok && result.value) || text.slice(0, LIMITS.queryLength + 1), page));
  }

  function onSubmit(event: FormEvent): void {
    const text = input.current?.value ?? "";
    if (text.length <= LIMITS.queryLength) return;
    event.preventDefault();
    searchFor(text);
  }

  return (
    <search className="mb-4 block">
      <form action={page} onSubmit={onSubmit} className="relative">
        <i className="icon lucide--search pointer-events-none absolute top-2.5 left-3 text-muted" />
        <input
          {...inputProps}
          name="q"
          data-key="/"
          aria-label="Search issues"
          defaultValue={query && `${query} `}
          placeholder="Words, a symbol, a pasted dump, MI300X, rocm:>=6.2, pass:greedy"
          enterKeyHint="search"
          autoCapitalize="none"
          spellCheck={false}
          className="input h-9 pl-9"
          onPaste={(event) => {
            // The field would drop the line breaks, and the dump its shape.
            const text = event.clipboardData.getData("text").trim();
            if (text.split("\n").length < 3) return;
            event.preventDefault();
            searchFor(text);
          }}
        />
        <ul
          {...getMenuProps({ "aria-label": "Completions", "aria-labelledby": undefined })}
          hidden={items.length === 0}
          className="floating absolute mt-1 w-full max-w-xl p-1"
        >
          {items.map((item, index) => (
            <li
              key={item.name}
              {...getItemProps({ item, index })}
              data-selected={index === highlightedIndex}
              className="menu-item"
            >
              <span className="shrink-0 font-mono text-[13px]">{item.name}</span>
              <span className="truncate text-muted text-xs">{item.note}</span>
            </li>
          ))}
        </ul>
      </form>
    </search>
  );
}
