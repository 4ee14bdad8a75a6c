import { requireMaintainer, requireOwnerOrMaintainer } from "@/lib/accounts/actor";
import { Refusal } from "@/lib/errors";
import { findOrCreateLabels, type LabelBadge } from "@/lib/labels/labels";
import { findOrCreateMilestone } from "@/lib/milestones/milestones";
import type { Edit } from "./editing";
import type { SetChange } from "./issue-patch";

/** The names that are new and the items that go. Names compare in lower case. */
function difference<Item>(
  current: Item[],
  keyOf: (item: Item) => string,
  change: SetChange,
): { added: string[]; removed: Item[] } {
  const has = (names: string[], key: string): boolean => names.some((name) => name.toLowerCase() === key);
  const wanted = Array.isArray(change) ? change : change.add;
  return {
    added: wanted.filter((name) => !current.some((item) => keyOf(item) === name.toLowerCase())),
    removed: current.filter((item) =>
      Array.isArray(change) ? !has(change, keyOf(item)) : has(change.remove, keyOf(item)),
    ),
  };
}

export const editLabels: Edit = async ({ tx, actor, issue, patch }) => {
  if (!patch.labels) return null;
  const current = issue.labels.map(({ label }) => label);
  const { added: names, removed } = difference(current, (label) => label.key, patch.labels);
  if (names.length + removed.length === 0) return null;
  requireMaintainer(actor, "label issues");
  const added =
    names.length > 0
      ? await findOrCreateLabels(
          tx,
          names.map((name) => ({ name })),
        )
      : [];
  const badge = ({ name, color }: LabelBadge): LabelBadge => ({ name, color });
  return {
    data: {
      labels: {
        deleteMany: { labelId: { in: removed.map(({ id }) => id) } },
        createMany: { data: added.map(({ id }) => ({ labelId: id })) },
      },
    },
    changes: [{ type: "labeled", added: added.map(badge), removed: removed.map(badge) }],
  };
};

export const editAssignees: Edit = async ({ tx, actor, issue, patch }) => {
  if (!patch.assignees) return null;
  const current = issue.assignments.map(({ user }) => user);
  const { added: logins, removed } = difference(current, (user) => user.login, patch.assignees);
  if (logins.length + removed.length === 0) return null;
  requireMaintainer(actor, "assign issues");
  const added = await tx.user.findMany({ where: { login: { in: logins }, disabledAt: null } });
  const unknown = logins.find((login) => !added.some((user) => user.login === login));
  if (unknown) throw new Refusal("invalid", `There is no user "${unknown}" to assign.`);
  return {
    data: {
      assignments: {
        deleteMany: { userId: { in: removed.map(({ id }) => id) } },
        createMany: { data: added.map(({ id }) => ({ userId: id })) },
      },
    },
    changes: [{ type: "assigned", added: added.map(({ login }) => login), removed: removed.map(({ login }) => login) }],
  };
};

export const editMilestone: Edit = async ({ tx, actor, issue, patch }) => {
  if (patch.milestone === undefined || patch.milestone?.toLowerCase() === issue.milestone?.key) return null;
  requireMaintainer(actor, "set a milestone");
  const milestone = patch.milestone === null ? null : await findOrCreateMilestone(tx, patch.milestone);
  return {
    data: { milestoneId: milestone?.id ?? null },
    changes: [{ type: "milestoned", name: milestone?.name ?? null }],
  };
};

export const editConfidential: Edit = async ({ actor, issue, patch: { confidential } }) => {
  if (confidential === undefined || confidential === issue.confidential) return null;
  // Others may have written in confidence, so its reporter cannot publish it.
  if (confidential) requireOwnerOrMaintainer(actor, issue.authorId, "make an issue confidential");
  else requireMaintainer(actor, "make a confidential issue public");
  return { data: { confidential }, changes: [{ type: "confidential", confidential }] };
};

export const editLocked: Edit = async ({ actor, issue, patch: { locked } }) => {
  if (locked === undefined || locked === issue.locked) return null;
  requireMaintainer(actor, "lock an issue");
  return { data: { locked }, changes: [{ type: "locked", locked }] };
};

export const editLinks: Edit = async ({ actor, issue, patch }) => {
  if (!patch.links) return null;
  const { links } = issue.report;
  const { added: wanted, removed } = difference(links, (link) => link.toLowerCase(), patch.links);
  const added = [...new Set(wanted)];
  if (added.length + removed.length === 0) return null;
  requireOwnerOrMaintainer(actor, issue.authorId, "change an issue's links");
  return {
    data: { report: { update: { links: [...links.filter((link) => !removed.includes(link)), ...added] } } },
    changes: [{ type: "linked", added, removed }],
  };
};
