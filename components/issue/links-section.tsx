import type { ReactNode } from "react";
import { updateIssueAction } from "@/app/issues/actions";
import { ActionButton } from "@/components/ui/action-button";
import { FormButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { SidebarSection } from "./sidebar-section";

/** Forges' addresses are cut to the way that people write them: llvm/llvm-project#123. */
function linkName(url: string): string {
  const { host, pathname, search } = new URL(url);
  const [, repository, kind, id = ""] =
    /^\/(.+?)(?:\/-)?\/(issues|pull|merge_requests|commit)\/(\w+)/.exec(pathname) ?? [];
  if (!repository) return `${host}${pathname}${search}`.replace(/\/$/, "");
  return `${host === "github.com" ? "" : `${host}/`}${repository}${kind === "commit" ? `@${id.slice(0, 10)}` : `#${id}`}`;
}

export function OutsideLink({ url }: { url: string }): ReactNode {
  return (
    <a href={url} rel="nofollow noopener noreferrer" className="link wrap-anywhere">
      {linkName(url)}
    </a>
  );
}

export function LinksSection({
  number,
  links,
  canChange,
}: {
  number: number;
  links: string[];
  canChange: boolean;
}): ReactNode {
  if (links.length === 0 && !canChange) return null;
  const add = canChange && (
    <FormButton
      label={<i className="icon lucide--plus" />}
      name="Add a link"
      title="Add a link"
      submit="Add link"
      action={({ url }) => updateIssueAction(number, { links: { add: [url] } })}
    >
      <Field
        label="Address"
        name="url"
        type="url"
        required
        placeholder="https://github.com/llvm/llvm-project/pull/1"
        hint="An issue in another tracker, a pull request or a commit."
      />
    </FormButton>
  );
  return (
    <SidebarSection title="Links" control={add}>
      {links.length === 0 && <p className="text-muted">None</p>}
      {links.map((url) => (
        <div key={url} className="-mr-2 flex items-center justify-between gap-1">
          <OutsideLink url={url} />
          {canChange && (
            <ActionButton
              aria-label={`Remove ${linkName(url)}`}
              action={() => updateIssueAction(number, { links: { remove: [url] } })}
            >
              <i className="icon lucide--x size-3.5!" />
            </ActionButton>
          )}
        </div>
      ))}
    </SidebarSection>
  );
}
