"use client";

import type { ReactNode } from "react";
import { deleteSearchAction, followSearchAction, renameSearchAction } from "@/app/searches/actions";
import { FollowButton } from "@/components/notifications/follow-button";
import { Field } from "@/components/ui/field";
import { ItemControls } from "@/components/ui/item-controls";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import type { SavedSearch } from "@/lib/saved-searches/saved-searches";
import { searchUrl } from "@/lib/search/edit-query";

function Row({ search: { id, name, query, following } }: { search: SavedSearch }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 px-4 py-2">
      <div className="wrap-anywhere min-w-48 flex-1">
        <a href={searchUrl(query)} className="font-medium leading-6 hover:text-accent">
          {name}
        </a>
        <p className="font-mono text-muted text-xs leading-5">{query}</p>
      </div>
      <span className="-ml-2 flex">
        <FollowButton name={name} isFollowing={following} action={(wanted) => followSearchAction(id, wanted)} />
        <ItemControls
          kind="search"
          name={name}
          verb="Rename"
          save={(fields) => renameSearchAction(id, fields)}
          remove={() => deleteSearchAction(id)}
          consequence={following ? "You will no longer hear of its issues." : "Its issues stay as they are."}
        >
          <Field label="Name" name="name" required defaultValue={name} />
        </ItemControls>
      </span>
    </li>
  );
}

export function SavedSearchList({ searches }: { searches: SavedSearch[] }): ReactNode {
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="Saved searches" />
      {searches.length === 0 ? (
        <EmptyState icon={<i className="icon lucide--bookmark" />} title="No saved searches">
          <p>
            <a href="/issues" className="link">
              Search the issues
            </a>
            , then choose “Save search” beside the box. Only you see what you save.
          </p>
        </EmptyState>
      ) : (
        <ul aria-label="Saved searches" className="card divide-y">
          {searches.map((search) => (
            <Row key={search.id} search={search} />
          ))}
        </ul>
      )}
    </div>
  );
}
