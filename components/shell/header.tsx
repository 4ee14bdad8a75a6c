"use client";

import { clsx } from "clsx";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Bell } from "@/components/notifications/bell";
import { Avatar } from "@/components/ui/avatar";
import { Popover } from "@/components/ui/popover";
import { type Actor, isMaintainer, type Viewer } from "@/lib/accounts/actor";
import { ShortcutHelp } from "./shortcut-help";
import { SignOutButton } from "./sign-out-button";
import { useShortcuts } from "./use-shortcuts";
import { useSignOut } from "./use-sign-out";

const SECTIONS: { href: string; name: string; forMaintainers?: true }[] = [
  { href: "/issues", name: "Issues" },
  { href: "/triage", name: "Triage", forMaintainers: true },
  { href: "/overview", name: "Overview" },
  { href: "/targets", name: "Targets" },
  { href: "/releases", name: "Releases" },
  { href: "/labels", name: "Labels" },
  { href: "/milestones", name: "Milestones" },
  { href: "/rules", name: "Rules", forMaintainers: true },
];

function AccountMenu({ actor, showShortcuts }: { actor: Actor; showShortcuts(): void }): ReactNode {
  const signOut = useSignOut(actor.id);
  const trigger = (
    <button type="button" aria-label={`Account of ${actor.login}`} className="rounded-full *:size-8 *:text-xs">
      <Avatar login={actor.login} />
    </button>
  );
  return (
    <Popover name="Account" trigger={trigger} className="w-56 p-1">
      {(close) => (
        <>
          <p className="mb-1 truncate border-b px-2 pt-1.5 pb-2">
            <span className="font-medium">{actor.login}</span> <span className="text-muted">{actor.role}</span>
          </p>
          <a href="/searches" className="menu-item">
            <i className="icon lucide--bookmark" /> Saved searches
          </a>
          <a href="/settings" className="menu-item">
            <i className="icon lucide--settings" /> Your settings
          </a>
          <button
            type="button"
            className="menu-item"
            onClick={() => {
              close();
              showShortcuts();
            }}
          >
            <i className="icon lucide--keyboard" /> Keyboard shortcuts
          </button>
          {isMaintainer(actor) && (
            <a href="/admin/compilers" className="menu-item">
              <i className="icon lucide--cpu" /> Compilers
            </a>
          )}
          {actor.role === "admin" && (
            <a href="/admin" className="menu-item">
              <i className="icon lucide--users" /> People and access
            </a>
          )}
          <SignOutButton userId={actor.id} signOut={signOut} />
        </>
      )}
    </Popover>
  );
}

interface HeaderProps {
  viewer: Viewer;
  /** False for a visitor of a private tracker, who has nowhere to go. */
  canRead: boolean;
  hasUnread: boolean;
  signInUrl: string;
}

export function Header({ viewer, canRead, hasUnread, signInUrl }: HeaderProps): ReactNode {
  const path = usePathname();
  const [showsHelp, setShowsHelp] = useState(false);
  useShortcuts(() => setShowsHelp(true));
  return (
    <header className="border-b bg-subtle">
      <div className="mx-auto flex min-h-13 max-w-7xl flex-wrap items-center gap-x-5 px-4 sm:px-6">
        <a href="/" className="flex h-13 items-center gap-2 font-semibold text-base tracking-tight">
          <span aria-hidden className="size-6 bg-[url(/icon.svg)]" />
          Icebox
        </a>
        {canRead && (
          <>
            <nav aria-label="Main" className="-mb-px flex gap-5 overflow-x-auto max-lg:order-last max-lg:w-full">
              {SECTIONS.filter(({ forMaintainers }) => !forMaintainers || isMaintainer(viewer)).map(
                ({ href, name }) => (
                  <a
                    key={href}
                    href={href}
                    aria-current={path.startsWith(href) ? "page" : undefined}
                    className={clsx(
                      "flex h-10 items-center border-b-2 font-medium -outline-offset-2 lg:h-13",
                      path.startsWith(href) ? "border-accent" : "border-transparent text-muted hover:text-ink",
                    )}
                  >
                    {name}
                  </a>
                ),
              )}
            </nav>
            <div className="ml-auto flex items-center gap-3">
              {path !== "/issues/new" && (
                <a href="/issues/new" className={clsx("button", viewer && "button-primary")}>
                  <i className="icon lucide--plus" /> New issue
                </a>
              )}
              {viewer && <Bell hasUnread={hasUnread} />}
              {viewer ? (
                <AccountMenu actor={viewer} showShortcuts={() => setShowsHelp(true)} />
              ) : (
                path !== "/sign-in" && (
                  <a href={signInUrl} className="button button-primary">
                    Sign in
                  </a>
                )
              )}
            </div>
          </>
        )}
      </div>
      {showsHelp && <ShortcutHelp onClose={() => setShowsHelp(false)} />}
    </header>
  );
}
