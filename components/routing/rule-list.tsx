"use client";

import type { ReactNode } from "react";
import { deleteRuleAction, saveRuleAction } from "@/app/rules/actions";
import { PersonLink } from "@/components/issue/person-link";
import { LabelBadge } from "@/components/labels/label-badge";
import { FormButton } from "@/components/ui/dialog";
import { ItemControls } from "@/components/ui/item-controls";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import type { Rule } from "@/lib/routing/rules";
import { searchUrl } from "@/lib/search/edit-query";
import { RuleFields, type Suggestions } from "./rule-fields";

const VERBS = { label: "adds", assign: "assigns", notify: "notifies" };

function Row({ rule, suggestions }: { rule: Rule; suggestions: Suggestions }): ReactNode {
  const { id, name, query, effect, target, label, problem } = rule;
  return (
    <li className="wrap-anywhere grid min-h-11 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 px-4 py-2 md:grid-cols-[12rem_minmax(0,1fr)_14rem_auto]">
      <span className="font-medium">{name}</span>
      <span className="max-md:order-1 max-md:col-span-full">
        <a href={searchUrl(query)} className="inline-block font-mono text-xs leading-6 hover:text-accent">
          {query}
        </a>
      </span>
      <span className="flex min-h-6 items-center gap-1.5 max-md:order-1 max-md:col-span-full">
        <span className="shrink-0 text-muted">{VERBS[effect]}</span>{" "}
        {label ? <LabelBadge label={label} /> : <PersonLink login={target} />}
      </span>
      <ItemControls
        kind="rule"
        name={name}
        save={(fields) => saveRuleAction(id, fields)}
        remove={() => deleteRuleAction(id)}
        consequence="What it has done to issues stays."
      >
        <RuleFields rule={rule} suggestions={suggestions} />
      </ItemControls>
      {problem && <p className="order-2 col-span-full text-warning text-xs">This rule does nothing: {problem}</p>}
    </li>
  );
}

export function RuleList({ rules, suggestions }: { rules: Rule[]; suggestions: Suggestions }): ReactNode {
  return (
    <>
      <PageHeading title="Routing rules">
        <FormButton
          label="New rule"
          title="New rule"
          className="button"
          submit="Create rule"
          action={(fields) => saveRuleAction(null, fields)}
        >
          <RuleFields suggestions={suggestions} />
        </FormButton>
      </PageHeading>
      <p className="mb-4 text-muted">
        A rule acts once on each issue, when it is filed or changed and matches. It never puts back what a person took
        off.
      </p>
      {rules.length === 0 ? (
        <EmptyState icon={<i className="icon lucide--route" />} title="No rules">
          Create one to label, assign or announce the issues that match a search.
        </EmptyState>
      ) : (
        <ul aria-label="Rules" className="card divide-y">
          {rules.map((rule) => (
            <Row key={rule.id} rule={rule} suggestions={suggestions} />
          ))}
        </ul>
      )}
    </>
  );
}
