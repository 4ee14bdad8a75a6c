"use client";

import { clsx } from "clsx";
import { Command } from "cmdk";
import { type ReactNode, useState } from "react";
import type { Result } from "@/lib/result";
import { FailureNotice } from "./notice";
import { useLoaded } from "./use-loaded";

export interface Option {
  value: string;
  color?: string;
  description?: string;
  count?: string;
}

interface OptionListProps {
  name: string;
  load(): Promise<Result<Option[]>>;
  chosen: string[];
  onPick(option: Option): void;
  /** Offers to create what was typed, if nothing has that name. */
  canCreate?: boolean;
}

/** A list to narrow by typing and to pick from by keyboard. */
export function OptionList({ name, load, chosen, onPick, canCreate }: OptionListProps): ReactNode {
  const loaded = useLoaded(load);
  const [typed, setTyped] = useState("");
  const known = loaded?.ok ? loaded.value : [];
  const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  const unlisted = chosen.filter((value) => loaded && !known.some((option) => same(option.value, value)));
  const options = [...unlisted.map((value): Option => ({ value })), ...known];
  const wanted = typed.trim();
  const exact = options.filter(({ value }) => same(value, wanted));
  const partial = options.filter(
    ({ value }) => !same(value, wanted) && value.toLowerCase().includes(wanted.toLowerCase()),
  );
  const offersNew = canCreate && loaded?.ok && wanted !== "" && exact.length === 0;

  return (
    <Command label={name} shouldFilter={false} loop>
      <Command.Input
        value={typed}
        onValueChange={setTyped}
        placeholder={name}
        className="w-full border-b px-3 py-2 outline-none placeholder:text-muted"
      />
      <Command.List className="max-h-80 overflow-y-auto p-1">
        {[...exact, ...partial].map((option) => {
          const isChosen = chosen.some((value) => same(value, option.value));
          return (
            <Command.Item
              key={option.value}
              value={option.value}
              aria-checked={isChosen}
              onSelect={() => onPick(option)}
              className="menu-item"
            >
              <i className={clsx("icon lucide--check", isChosen ? "text-accent" : "invisible")} />
              {option.color && <span className="label-dot" style={{ background: option.color }} />}
              <span className="min-w-0 flex-1">
                <span className="block truncate">{option.value}</span>
                {option.description && <span className="block truncate text-muted text-xs">{option.description}</span>}
              </span>
              {option.count !== undefined && <span className="text-muted text-xs tabular-nums">{option.count}</span>}
            </Command.Item>
          );
        })}
        {offersNew && (
          <Command.Item
            value={`create ${wanted}`}
            onSelect={() => onPick({ value: wanted })}
            className="menu-item pl-8"
          >
            Create “{wanted}”
          </Command.Item>
        )}
      </Command.List>
      {loaded?.ok === false ? (
        <div className="p-2">
          <FailureNotice failure={loaded} />
        </div>
      ) : (
        exact.length + partial.length === 0 &&
        !offersNew && <p className="px-3 pb-3 text-muted">{loaded ? "Nothing to choose from." : "Loading…"}</p>
      )}
    </Command>
  );
}
