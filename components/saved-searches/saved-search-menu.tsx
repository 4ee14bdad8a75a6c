"use client";

import { type ReactNode, useState } from "react";
import { listSavedSearchesAction, saveSearchAction } from "@/app/searches/actions";
import { CancelButton, DialogButton } from "@/components/ui/dialog";
import { Choice, Field } from "@/components/ui/field";
import { ActionForm } from "@/components/ui/form";
import { FailureNotice } from "@/components/ui/notice";
import { Popover } from "@/components/ui/popover";
import { useLoaded } from "@/components/ui/use-loaded";
import { searchUrl } from "@/lib/search/edit-query";

/** Loaded when the menu opens, so that the list page pays nothing for it. */
function SearchLinks(): ReactNode {
  const result = useLoaded(listSavedSearchesAction);
  if (!result) return <p className="px-2 py-1.5 text-muted">Loading…</p>;
  if (!result.ok) return <FailureNotice failure={result} />;
  if (result.value.length === 0) return <p className="px-2 py-1.5 text-muted">You have saved none yet.</p>;
  return result.value.map(({ id, name, query, following }) => (
    <a key={id} href={searchUrl(query)} className="menu-item">
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{name}</span>
        <span className="block truncate font-mono text-muted text-xs">{query}</span>
      </span>
      {following && <i role="img" aria-label="Followed" className="icon lucide--bell-ring text-accent" />}
    </a>
  ));
}

/** Saves the list's query, and opens the searches saved before. For someone who is signed in. */
export function SavedSearchMenu({ query }: { query: string }): ReactNode {
  const [isSaved, setSaved] = useState(false);
  const trigger = (
    <button
      type="button"
      aria-label="Saved searches"
      title="Saved searches"
      className="button -ml-px h-9 rounded-l-none px-2"
    >
      <i className="icon lucide--chevron-down" />
    </button>
  );
  return (
    <div className="flex shrink-0 self-start">
      <DialogButton
        label={
          <>
            {isSaved ? (
              <i className="icon lucide--bookmark-check text-success" />
            ) : (
              <i className="icon lucide--bookmark-plus" />
            )}
            <span aria-live="polite" className="max-sm:sr-only">
              {isSaved ? "Search saved" : "Save search"}
            </span>
          </>
        }
        title="Save this search"
        className="button h-9 rounded-r-none"
      >
        {(close) => (
          <ActionForm
            action={saveSearchAction}
            onDone={() => {
              setSaved(true);
              close();
            }}
            submit="Save"
            buttons={<CancelButton />}
          >
            <Field label="Name" name="name" required placeholder="Anything on gfx950" />
            <Field label="Query" name="query" required defaultValue={query} spellCheck={false} autoCapitalize="none" />
            <Choice
              type="checkbox"
              name="following"
              label="Follow it"
              hint="Be told when an issue comes to match, and of what then happens to it."
            />
          </ActionForm>
        )}
      </DialogButton>
      <Popover name="Saved searches" trigger={trigger} className="w-80 p-1">
        {() => (
          <>
            <div className="mb-1 max-h-96 overflow-y-auto border-b pb-1">
              <SearchLinks />
            </div>
            <a href="/searches" className="menu-item">
              <i className="icon lucide--bookmark" /> Manage saved searches
            </a>
          </>
        )}
      </Popover>
    </div>
  );
}
