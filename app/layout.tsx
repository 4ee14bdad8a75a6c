import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { Header } from "@/components/shell/header";
import { getTrackerState } from "@/lib/accounts/tracker";
import { hasUnread } from "@/lib/notifications/inbox";
import { signInUrl } from "./_server/load-page";
import { currentViewer } from "./_server/viewer";
import "./styles/global.css";

// "optional" never swaps a font into a page that is already drawn.
const inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  display: "optional",
  variable: "--font-inter",
});
const jetbrains = localFont({
  src: "../node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2",
  weight: "100 800",
  display: "optional",
  adjustFontFallback: false,
  variable: "--font-jetbrains",
});

export const metadata: Metadata = {
  title: { default: "Icebox", template: "%s · Icebox" },
  icons: "/icon.svg",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await currentViewer();
  const canRead = viewer !== null || (await getTrackerState()).isPublic;
  return (
    <html lang="en" className={`${inter.variable} ${jetbrains.variable}`}>
      <body>
        <Header viewer={viewer} canRead={canRead} hasUnread={await hasUnread(viewer)} signInUrl={await signInUrl()} />
        <main className="mx-auto max-w-7xl px-4 pt-6 pb-16 sm:px-6">{children}</main>
      </body>
    </html>
  );
}
