import type { ReactNode } from "react";
import { Markdown } from "@/components/editor/markdown";
import type { Post } from "@/lib/issues/get-issue-page";

export function PostText({ number, post: { html, isCut, commentId } }: { number: number; post: Post }): ReactNode {
  return (
    <>
      <Markdown html={html} />
      {isCut && (
        <a href={`/issues/${number}?whole=${commentId}#comment-${commentId}`} className="link justify-self-start">
          Show all of this comment
        </a>
      )}
    </>
  );
}
