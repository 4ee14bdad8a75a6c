import type { Metadata } from "next";
import type { ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { VisibilityChoice } from "@/components/accounts/account-fields";
import { SavingForm } from "@/components/accounts/saving-form";
import { ImportedPersonRow } from "@/components/admin/imported-person-row";
import { Invitations } from "@/components/admin/invitations";
import { PersonRow } from "@/components/admin/person-row";
import { PageHeading, Section } from "@/components/ui/page-parts";
import { IMPORTED_PEOPLE_SHOWN, listImportedPeople } from "@/lib/accounts/imported-people";
import { listInvitations } from "@/lib/accounts/links";
import { listPeople, PEOPLE_SHOWN } from "@/lib/accounts/people";
import { getTrackerState } from "@/lib/accounts/tracker";
import { setVisibilityAction } from "./actions";

export const metadata: Metadata = { title: "People and access" };

export default async function AdminPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const name = firstParam((await searchParams).name) ?? "";
  const [people, imported, invitations, { isPublic }] = await loadPage((viewer) =>
    Promise.all([
      listPeople(viewer, name),
      listImportedPeople(viewer, name),
      listInvitations(viewer),
      getTrackerState(),
    ]),
  );
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="People and access" />
      <Section title="Invitations" about="Links that you pass on yourself, so no mail server is needed.">
        <Invitations invitations={invitations} />
      </Section>
      <Section title="People" about="A change of role holds at once.">
        <form>
          <input
            type="search"
            name="name"
            defaultValue={name}
            aria-label="Find a person"
            placeholder="Find a person"
            className="input"
          />
        </form>
        {people.length > 0 ? (
          <ul className="card divide-y">
            {people.map((person) => (
              <PersonRow key={person.id} person={person} />
            ))}
          </ul>
        ) : (
          <p className="text-muted">No username holds “{name}”.</p>
        )}
        {people.length === PEOPLE_SHOWN && (
          <p className="text-muted">These are the first {PEOPLE_SHOWN}. Search for the others.</p>
        )}
      </Section>
      {imported.length > 0 && (
        <Section title="Imported people" about="They cannot sign in. Signing in through GitHub links them by itself.">
          <ul className="card divide-y">
            {imported.map((person) => (
              <ImportedPersonRow key={person.id} person={person} />
            ))}
          </ul>
          {imported.length === IMPORTED_PEOPLE_SHOWN && (
            <p className="text-muted">These {IMPORTED_PEOPLE_SHOWN} filed the most. Search above for the others.</p>
          )}
        </Section>
      )}
      <Section title="Visibility" about="Confidential issues and private files stay hidden either way.">
        <SavingForm
          action={setVisibilityAction}
          submit="Save"
          done={`The tracker is ${isPublic ? "public" : "private"}.`}
        >
          <VisibilityChoice isPublic={isPublic} />
        </SavingForm>
      </Section>
    </div>
  );
}
