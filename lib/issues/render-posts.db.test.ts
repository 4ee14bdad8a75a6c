import { expect, test } from "vitest";
import { useTestTracker } from "@/lib/testing/seed";
import { renderIssuePosts } from "./render-posts";

useTestTracker();

test.each([
  ["https://git.acme.example:8443/acme/compiler/issues/3", "https://git.acme.example:8443"],
  ["https://github.com/acme/compiler/issues/3", "https://github.com"],
  ["https://icebox.acme.example/issues/3", "https://github.com"],
])("a post imported from %s links repositories to %s", async (sourceUrl, origin) => {
  const body = "See acme/compiler#12 and acme/compiler@4080cbd";
  const [html] = await renderIssuePosts(null, { number: 1, sourceUrl }, [{ body, imported: true }]);
  expect(html).toContain(`href="${origin}/acme/compiler/issues/12"`);
  expect(html).toContain(`href="${origin}/acme/compiler/commit/4080cbd"`);
});
