import { type ReactNode, useState } from "react";
import { assigneeOptionsAction, labelOptionsAction, milestoneOptionsAction } from "@/app/issues/actions";
import { bulkEditAction } from "@/app/triage/actions";
import { CancelButton, Dialog } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import { type Option, OptionList } from "@/components/ui/option-list";
import { Popover } from "@/components/ui/popover";
import type { Action } from "@/components/ui/use-action";
import { CLOSE_REASON_LABELS, CLOSE_REASONS } from "@/lib/issues/close-reasons";
import type { Result } from "@/lib/result";
import { formatCount } from "@/lib/text/format-count";
import type { BulkOutcome } from "@/lib/triage/bulk-edit";

interface Menu {
  name: string;
  key?: string;
  load(): Promise<Result<Option[]>>;
  patch(value: string): object;
}

const STATES: Record<string, object> = {
  Open: { state: "open" },
  ...Object.fromEntries(
    CLOSE_REASONS.filter((reason) => reason !== "duplicate").map((reason) => [
      `Closed: ${CLOSE_REASON_LABELS[reason].toLowerCase()}`,
      { state: "closed", stateReason: reason },
    ]),
  ),
};

const MENUS: Menu[] = [
  { name: "Add label", key: "l", load: labelOptionsAction, patch: (name) => ({ labels: { add: [name] } }) },
  { name: "Remove label", load: labelOptionsAction, patch: (name) => ({ labels: { remove: [name] } }) },
  { name: "Assign", key: "a", load: assigneeOptionsAction, patch: (login) => ({ assignees: { add: [login] } }) },
  { name: "Unassign", load: assigneeOptionsAction, patch: (login) => ({ assignees: { remove: [login] } }) },
  { name: "Set milestone", key: "m", load: milestoneOptionsAction, patch: (milestone) => ({ milestone }) },
  {
    name: "Mark as",
    load: async () => ({ ok: true, value: Object.keys(STATES).map((value) => ({ value })) }),
    patch: (state) => STATES[state] ?? {},
  },
];

interface Props {
  issues: number[] | { query: string };
  count: number;
  /** There are more than `count`. */
  isCapped: boolean;
  action: Action;
  onDone(outcome: BulkOutcome): void;
}

export function BulkBar({ issues, count, isCapped, action, onDone }: Props): ReactNode {
  const [unconfirmed, setUnconfirmed] = useState<{ name: string; patch: object } | null>(null);

  function pick(menu: Menu, value: string): void {
    const patch = menu.patch(value);
    // Issues beyond this page are changed unseen, so that takes a second look.
    if (Array.isArray(issues)) action.run(() => bulkEditAction({ issues, patch }), onDone);
    else setUnconfirmed({ name: `${menu.name} “${value}”`, patch });
  }

  return (
    <div className="-mx-2 flex flex-wrap sm:ml-auto">
      {MENUS.map((menu) => (
        <Popover
          key={menu.name}
          name={menu.name}
          trigger={
            <button type="button" data-key={menu.key} disabled={action.isPending} className="button-quiet gap-0.5">
              {menu.name} <i className="icon lucide--chevron-down size-3.5!" />
            </button>
          }
        >
          {(close) => (
            <OptionList
              name={menu.name}
              load={menu.load}
              chosen={[]}
              onPick={({ value }) => {
                close();
                pick(menu, value);
              }}
            />
          )}
        </Popover>
      ))}
      {unconfirmed && (
        <Dialog title={`Change ${formatCount(count, isCapped)} issues?`} onClose={() => setUnconfirmed(null)}>
          <ActionForm
            action={() => bulkEditAction({ issues, patch: unconfirmed.patch })}
            onDone={onDone}
            submit="Change them all"
            buttons={<CancelButton />}
          >
            <p className="text-muted">{unconfirmed.name}, for every issue that this search matches.</p>
          </ActionForm>
        </Dialog>
      )}
    </div>
  );
}
