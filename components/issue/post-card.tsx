import { type ReactNode, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { MaskedNotice } from "@/components/editor/masked-notice";
import { Avatar } from "@/components/ui/avatar";
import { DialogButton } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import { isMaintainer, isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { Post } from "@/lib/issues/get-issue-page";
import { CommentMenu } from "./comment-menu";
import { EditHistory } from "./edit-history";
import { PersonLink } from "./person-link";
import { PostEditor } from "./post-editor";
import { PostText } from "./post-text";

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
    <article id={id} className="card post">
      <div className="card-head">
        <Avatar login={author} />
        <PersonLink login={author} />
        <a href={`#${id}`}>
          {commentId === null ? "reported " : "commented "}
          <Time date={post.createdAt} />
        </a>
        {post.hidden && <span className="badge">Hidden by a maintainer</span>}
        {post.isEdited && (isOwn || !post.hidden) && (
          <DialogButton label="edited" title="Edit history" wide>
            {() => <EditHistory number={number} commentId={commentId} canDelete={isOwn} />}
          </DialogButton>
        )}
        {commentId !== null && !isEditing && isOwn && (
          <CommentMenu
            number={number}
            commentId={commentId}
            isHidden={post.hidden}
            canHide={isMaintainer(viewer)}
            onEdit={() => setEditing(true)}
          />
        )}
      </div>
      <div className="post-body">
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
          <PostText number={number} post={post} />
        ) : (
          attachments.length === 0 && (
            <p className="text-muted">
              {post.hidden ? "Only its author and maintainers can read it." : "No description."}
            </p>
          )
        )}
        {attachments.length > 0 && <AttachmentList files={attachments} />}
        {masked.length > 0 && <MaskedNotice kinds={masked} tense="was" />}
      </div>
    </article>
  );
}
