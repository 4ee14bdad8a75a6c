"use client";

import type { ReactNode } from "react";
import { deleteLabelAction, saveLabelAction } from "@/app/labels/actions";
import { followLabelAction } from "@/app/notifications/actions";
import { FollowButton } from "@/components/notifications/follow-button";
import { FormButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { ItemControls } from "@/components/ui/item-controls";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import type { Label } from "@/lib/labels/labels";
import { LabelBadge } from "./label-badge";

function LabelFields({ label }: { label?: Label }): ReactNode {
  return (
    <>
      <div className="flex gap-3">
        <Field label="Name" name="name" required defaultValue={label?.name} className="flex-1" />
        <Field label="Colour" name="color" type="color" defaultValue={label?.color ?? "#3e63dd"} className="w-16" />
      </div>
      <Field label="Description" name="description" defaultValue={label?.description} />
    </>
  );
}

interface Props {
  labels: Label[];
  /** The ids of the labels that the viewer follows; null for a visitor. */
  followed: number[] | null;
  canManage: boolean;
}

export function LabelList({ labels, followed, canManage }: Props): ReactNode {
  return (
    <>
      <PageHeading title="Labels">
        {canManage && (
          <FormButton
            label="New label"
            title="New label"
            className="button"
            submit="Create label"
            action={(fields) => saveLabelAction(null, fields)}
          >
            <LabelFields />
          </FormButton>
        )}
      </PageHeading>
      {labels.length === 0 ? (
        <EmptyState icon={<i className="icon lucide--tag" />} title="No labels">
          Maintainers create them here, or while they label an issue.
        </EmptyState>
      ) : (
        <ul className="card divide-y">
          {labels.map((label) => (
            <li key={label.id} className="flex min-h-11 flex-wrap items-center px-4 sm:gap-x-4 py-2">
              <span className="min-w-0 max-w-full max-sm:flex-1 sm:min-w-48">
                <LabelBadge label={label} />
              </span>
              <span className="wrap-anywhere text-muted max-sm:order-last max-sm:w-full sm:flex-1">
                {label.description}
              </span>
              {followed && (
                <FollowButton
                  name={label.name}
                  isFollowing={followed.includes(label.id)}
                  action={(following) => followLabelAction(label.id, following)}
                />
              )}
              {canManage && (
                <ItemControls
                  kind="label"
                  name={label.name}
                  save={(fields) => saveLabelAction(label.id, fields)}
                  remove={() => deleteLabelAction(label.id)}
                  consequence="It comes off every issue that has it. This cannot be undone."
                >
                  <LabelFields label={label} />
                </ItemControls>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
