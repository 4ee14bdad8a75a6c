import { type ReactNode, useState } from "react";
import { setCommentHiddenAction } from "@/app/issues/[number]/actions";
import { deleteCommentAction } from "@/app/issues/actions";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { Markdown } from "@/components/editor/markdown";
import { MaskedNotice } from "@/components/editor/masked-notice";
import { ActionButton } from "@/components/ui/action-button";
import { Avatar } from "@/components/ui/avatar";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import { isMaintainer, isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { Post } from "@/lib/issues/get-issue-page";
import { EditHistory } from "./edit-history";
import { PersonLink } from "./person-link";
import { PostEditor } from "./post-editor";

interface Props {
  number: number;
  post: Post;
  viewer: Viewer;
  isEditing: boolean;
  setEditing(isEditing: boolean): void;
}

export function PostCard({ number, post, viewer, isEditing, setEditing }: Props): ReactNode {
  const { commentId, author, html, attachments } = post;
  const [masked, setMasked] = useState<string[]>([]);
  const isOwn = isOwnerOrMaintainer(viewer, post.authorId);
  const id = commentId === null ? "report" : `comment-${commentId}`;
  return (
    <article id={id} className="card scroll-mt-4 target:border-accent">
      <div className="card-head pr-2 text-muted">
        <Avatar login={author} />
        <PersonLink login={author} />
        <a href={`#${id}`} className="hover:text-accent">
          {commentId === null ? "reported" : "commented"} <Time date={post.createdAt} />
        </a>
        {post.hidden && <span className="badge">Hidden by a maintainer</span>}
        {post.isEdited && (isOwn || !post.hidden) && (
          <DialogButton label="edited" title="Edit history" wide>
            {() => <EditHistory number={number} commentId={commentId} canDelete={isOwn} />}
          </DialogButton>
        )}
        {commentId !== null && !isEditing && isOwn && (
          <span className="ml-auto flex text-xs">
            <button type="button" className="button-quiet" onClick={() => setEditing(true)}>
              Edit
            </button>
            {isMaintainer(viewer) && (
              <ActionButton action={() => setCommentHiddenAction(number, commentId, !post.hidden)}>
                {post.hidden ? "Show" : "Hide"}
              </ActionButton>
            )}
            <ConfirmButton
              label="Delete"
              title="Delete this comment?"
              submit="Delete comment"
              action={() => deleteCommentAction(number, commentId)}
            >
              Its edit history and its files go with it. This cannot be undone.
            </ConfirmButton>
          </span>
        )}
      </div>
      <div className="grid grid-cols-1 gap-3 p-4">
        {isEditing && viewer ? (
          <PostEditor
            number={number}
            commentId={commentId}
            userId={viewer.id}
            onClose={(kinds) => {
              setMasked(kinds);
              setEditing(false);
            }}
          />
        ) : html ? (
          <Markdown html={html} />
        ) : (
          attachments.length === 0 && (
            <p className="text-muted">
              {post.hidden ? "Only its author and maintainers can read it." : "No description."}
            </p>
          )
        )}
        <AttachmentList files={attachments} />
        <MaskedNotice kinds={masked} tense="was" />
      </div>
    </article>
  );
}
