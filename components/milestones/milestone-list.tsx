"use client";

import type { ReactNode } from "react";
import { deleteMilestoneAction, saveMilestoneAction } from "@/app/milestones/actions";
import { FormButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { ItemControls } from "@/components/ui/item-controls";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import type { Milestone } from "@/lib/milestones/milestones";
import { searchUrl, term } from "@/lib/search/edit-query";

function MilestoneFields({ milestone }: { milestone?: Milestone }): ReactNode {
  return (
    <>
      <Field label="Name" name="name" required defaultValue={milestone?.name} placeholder="ROCm 7.2.1" />
      <Field label="Description" name="description" defaultValue={milestone?.description} />
    </>
  );
}

function MilestoneRow({ milestone, canManage }: { milestone: Milestone; canManage: boolean }): ReactNode {
  const { id, name, description, open, closed } = milestone;
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere min-w-40 flex-1">
        <a href={searchUrl(`is:open ${term("milestone", name)}`)} className="font-semibold hover:text-accent">
          {name}
        </a>
        <p className="text-muted">{description}</p>
      </div>
      <div className="w-56 text-muted text-xs">
        <div className="mb-1.5 h-1.5 overflow-hidden rounded-full bg-line">
          <div className="h-full bg-success" style={{ width: `${(100 * closed) / (open + closed || 1)}%` }} />
        </div>
        {open} open · {closed} closed
      </div>
      {canManage && (
        <ItemControls
          kind="milestone"
          name={name}
          save={(fields) => saveMilestoneAction(id, fields)}
          remove={() => deleteMilestoneAction(id)}
          consequence="Its issues stay, without a milestone."
        >
          <MilestoneFields milestone={milestone} />
        </ItemControls>
      )}
    </li>
  );
}

export function MilestoneList({ milestones, canManage }: { milestones: Milestone[]; canManage: boolean }): ReactNode {
  return (
    <>
      <PageHeading title="Milestones">
        {canManage && (
          <FormButton
            label="New milestone"
            title="New milestone"
            className="button"
            submit="Create milestone"
            action={(fields) => saveMilestoneAction(null, fields)}
          >
            <MilestoneFields />
          </FormButton>
        )}
      </PageHeading>
      {milestones.length === 0 ? (
        <EmptyState icon={<i className="icon lucide--milestone" />} title="No milestones">
          Maintainers create one for each release, and put in it the issues that it must fix.
        </EmptyState>
      ) : (
        <ul className="card divide-y">
          {milestones.map((milestone) => (
            <MilestoneRow key={milestone.id} milestone={milestone} canManage={canManage} />
          ))}
        </ul>
      )}
    </>
  );
}
