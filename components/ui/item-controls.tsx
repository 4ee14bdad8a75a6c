import type { ReactNode } from "react";
import type { Fields, Result } from "@/lib/result";
import { ConfirmButton, FormButton } from "./dialog";

interface Props {
  /** Such as "label". */
  kind: string;
  name: string;
  verb?: "Edit" | "Rename";
  save(fields: Fields): Promise<Result<unknown>>;
  remove(): Promise<Result<unknown>>;
  /** What deleting it does. */
  consequence: string;
  /** The form's fields. */
  children: ReactNode;
}

/** The two buttons at the end of a row in a list of settings. */
export function ItemControls({ kind, name, verb = "Edit", save, remove, consequence, children }: Props): ReactNode {
  return (
    <span className="-mr-2 flex">
      <FormButton label={verb} name={`${verb} ${name}`} title={`${verb} ${kind}`} submit="Save" action={save}>
        {children}
      </FormButton>
      <ConfirmButton
        label="Delete"
        name={`Delete ${name}`}
        title={`Delete ${name}?`}
        submit={`Delete ${kind}`}
        action={remove}
      >
        {consequence}
      </ConfirmButton>
    </span>
  );
}
