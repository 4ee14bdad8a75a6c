import type { ReactNode } from "react";
import { setCommentHiddenAction } from "@/app/issues/[number]/actions";
import { deleteCommentAction } from "@/app/issues/actions";
import { ActionButton } from "@/components/ui/action-button";
import { ConfirmButton } from "@/components/ui/dialog";
import { Popover } from "@/components/ui/popover";
import type { Result } from "@/lib/result";

const TRIGGER = (
  <button type="button" aria-label="Comment actions" className="button-quiet ml-auto">
    <i className="icon lucide--ellipsis" />
  </button>
);

interface Props {
  number: number;
  commentId: number;
  isHidden: boolean;
  canHide: boolean;
  onEdit(): void;
}

export function CommentMenu({ number, commentId, isHidden, canHide, onEdit }: Props): ReactNode {
  async function toggleHidden(close: () => void): Promise<Result> {
    const result = await setCommentHiddenAction(number, commentId, !isHidden);
    if (result.ok) close();
    return result;
  }
  return (
    <Popover name="Comment actions" trigger={TRIGGER} className="w-36 p-1">
      {(close) => (
        <>
          <button type="button" className="menu-item" onClick={onEdit}>
            Edit
          </button>
          {canHide && (
            <ActionButton className="menu-item" action={() => toggleHidden(close)}>
              {isHidden ? "Show" : "Hide"}
            </ActionButton>
          )}
          <ConfirmButton
            label="Delete"
            className="menu-item text-danger"
            title="Delete this comment?"
            submit="Delete comment"
            action={() => deleteCommentAction(number, commentId)}
          >
            Its edit history and its files go with it. This cannot be undone.
          </ConfirmButton>
        </>
      )}
    </Popover>
  );
}
