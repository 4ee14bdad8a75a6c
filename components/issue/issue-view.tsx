"use client";

import { type ReactNode, useMemo, useOptimistic, useState } from "react";
import { CrashCard } from "@/components/facts/crash-card";
import { RunList } from "@/components/runs/run-list";
import { ReproductionCard } from "@/components/sightings/reproduction-card";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { isMaintainer, isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { IssuePageData, Post } from "@/lib/issues/get-issue-page";
import type { Following } from "@/lib/notifications/following";
import { type Packed, unpack } from "@/lib/packed";
import { CommentForm } from "./comment-form";
import { EventRow } from "./event-row";
import { OutsideLink } from "./links-section";
import { PersonLink } from "./person-link";
import { PostCard } from "./post-card";
import { RegressionNotice } from "./regression-notice";
import { Sidebar } from "./sidebar";
import { ConfidentialBadge, LockedBadge, StateBadge } from "./state";

function CommentCard(props: { number: number; post: Post; viewer: Viewer }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  return <PostCard {...props} isEditing={isEditing} setEditing={setEditing} />;
}

interface Props extends Pick<IssuePageData, "issue"> {
  packed: Packed<Omit<IssuePageData, "issue"> & { following: Following | null }>;
  viewer: Viewer;
  maxUploadBytes: number;
  /** The viewer has just posted here, and a secret in it was masked. */
  wasMasked: boolean;
}

export function IssueView({ issue, packed, viewer, maxUploadBytes, wasMasked }: Props): ReactNode {
  const { facts, reproduction, duplicates, signatures, runs, sourceUrl, report, timeline, following } = useMemo(
    () => unpack(packed),
    [packed],
  );
  const { number, commentCount } = issue;
  const [isEditing, setEditing] = useState(false);
  const [reason, showReason] = useOptimistic(issue.stateReason);
  // On a locked issue, everyone but maintainers is a reader.
  const writer = issue.locked && !isMaintainer(viewer) ? null : viewer;
  const canEdit = isOwnerOrMaintainer(writer, issue.authorId);
  return (
    <>
      <div className="mb-5 border-b pb-4">
        <div className="flex items-start justify-between gap-4">
          <h1 className="wrap-anywhere font-semibold text-xl leading-8 tracking-tight">
            {issue.title} <span className="font-normal text-muted">#{number}</span>
          </h1>
          {canEdit && (
            <button
              type="button"
              data-key="e"
              aria-label="Edit issue"
              className="button"
              onClick={() => setEditing(true)}
            >
              Edit
            </button>
          )}
        </div>
        <div className="mt-2 flex flex-wrap items-center gap-2 text-muted">
          <StateBadge reason={reason} />
          {issue.locked && <LockedBadge />}
          {issue.confidential && <ConfidentialBadge />}
          <p>
            <PersonLink login={issue.author} /> opened this <Time date={issue.createdAt} /> · {commentCount}{" "}
            {commentCount === 1 ? "comment" : "comments"}
            {sourceUrl && (
              <>
                {" · imported from "}
                <OutsideLink url={sourceUrl} />
              </>
            )}
            {issue.duplicateOf && (
              <>
                {" · duplicate of "}
                <a href={`/issues/${issue.duplicateOf}`} className="link">
                  #{issue.duplicateOf}
                </a>
              </>
            )}
          </p>
        </div>
      </div>

      <div className="grid items-start gap-x-8 gap-y-6 lg:grid-cols-[minmax(0,1fr)_16rem]">
        <div className="flex min-w-0 flex-col gap-4">
          {wasMasked && (
            <Notice tone="warning">
              A secret in your text was masked before it was stored. If it has been anywhere else, replace it.
            </Notice>
          )}
          <RegressionNotice issue={issue} />
          <CrashCard number={number} view={facts} signatures={signatures} canCorrect={canEdit} />
          <ReproductionCard number={number} table={reproduction} facts={facts.facts} viewer={writer} />
          <RunList runs={runs} isOpen={reason === null} />
          <div id="timeline" className="timeline">
            <PostCard number={number} post={report} viewer={writer} isEditing={isEditing} setEditing={setEditing} />
            {timeline.map((entry) =>
              "change" in entry ? (
                <EventRow key={`event-${entry.eventId}`} number={number} event={entry} viewer={writer} />
              ) : (
                <CommentCard key={entry.commentId} number={number} post={entry} viewer={writer} />
              ),
            )}
          </div>
          {writer ? (
            <CommentForm
              issue={issue}
              notRetested={reproduction.notRetested}
              actor={writer}
              showReason={showReason}
              maxUploadBytes={maxUploadBytes}
            />
          ) : issue.locked ? (
            <Notice tone="info">This issue is locked: only maintainers can add to it.</Notice>
          ) : (
            <Notice tone="info">
              <a href={`/sign-in?next=/issues/${number}`} className="link">
                Sign in to comment
              </a>
            </Notice>
          )}
        </div>
        <Sidebar issue={issue} duplicates={duplicates} viewer={viewer} following={following} />
      </div>
    </>
  );
}
