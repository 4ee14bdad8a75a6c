import type { ReactNode } from "react";
import { Choice, Field } from "@/components/ui/field";

export function UsernameField(): ReactNode {
  return (
    <Field
      label="Username"
      name="login"
      required
      autoFocus
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
    />
  );
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      required
      autoComplete="new-password"
      hint="At least 8 characters."
    />
  );
}

export function VisibilityChoice({ isPublic }: { isPublic: boolean }): ReactNode {
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="mb-2 font-medium">Who can use this tracker?</legend>
      <Choice
        type="radio"
        name="visibility"
        value="private"
        defaultChecked={!isPublic}
        label="Private"
        hint="Only people whom an admin invites."
      />
      <Choice
        type="radio"
        name="visibility"
        value="public"
        defaultChecked={isPublic}
        label="Public"
        hint="Anyone reads what is not confidential, and anyone can sign up."
      />
    </fieldset>
  );
}
