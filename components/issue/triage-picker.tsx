import { type ReactNode, startTransition, useOptimistic, useState } from "react";
import { callAction } from "@/components/ui/call-action";
import { FailureNotice } from "@/components/ui/notice";
import { type Option, OptionList } from "@/components/ui/option-list";
import { Popover } from "@/components/ui/popover";
import type { Failure, Result } from "@/lib/result";
import { SidebarSection } from "./sidebar-section";

interface Props {
  title: string;
  chosen: Option[];
  /** A new pick replaces the old one. */
  single?: boolean;
  canCreate?: boolean;
  canChange: boolean;
  load(): Promise<Result<Option[]>>;
  save(value: string, isChosen: boolean): Promise<Result<unknown>>;
  show(option: Option): ReactNode;
}

/** A pick shows at once, and rolls back with a message if it is refused. */
export function TriagePicker({ title, single, canCreate, canChange, load, save, show, ...props }: Props): ReactNode {
  const [failure, setFailure] = useState<Failure | null>(null);
  const [chosen, showPick] = useOptimistic(
    props.chosen,
    (current, { option, isChosen }: { option: Option; isChosen: boolean }) => [
      ...(single ? [] : current.filter(({ value }) => value !== option.value)),
      ...(isChosen ? [option] : []),
    ],
  );

  function pick(option: Option): void {
    const isChosen = !chosen.some(({ value }) => value === option.value);
    setFailure(null);
    startTransition(async () => {
      showPick({ option, isChosen });
      const result = await callAction(() => save(option.value, isChosen));
      if (!result.ok) setFailure(result);
    });
  }

  const name = `Edit ${title.toLowerCase()}`;
  const trigger = (
    <button type="button" data-key={title[0]?.toLowerCase()} aria-label={name} title={name} className="button-quiet">
      <i className="icon lucide--settings-2" />
    </button>
  );
  const control = canChange && (
    <Popover name={name} trigger={trigger}>
      {(close) => (
        <OptionList
          name={`Find ${title.toLowerCase()}`}
          load={load}
          canCreate={canCreate}
          chosen={chosen.map(({ value }) => value)}
          onPick={(option) => {
            pick(option);
            if (single) close();
          }}
        />
      )}
    </Popover>
  );
  return (
    <SidebarSection title={title} control={control}>
      {chosen.length === 0 ? (
        <p className="text-muted">None</p>
      ) : (
        <ul className="flex flex-wrap gap-1.5">
          {chosen.map((option) => (
            <li key={option.value} className="wrap-anywhere flex max-w-full">
              {show(option)}
            </li>
          ))}
        </ul>
      )}
      <FailureNotice failure={failure} />
    </SidebarSection>
  );
}
