import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@/": fileURLToPath(new URL("./", import.meta.url)) } },
  test: {
    include: ["{app,bin,components,lib,scripts,tests}/**/*.test.{ts,tsx}"],
    // A test that forgets useTestDatabase() must fail, and not reach the developer's own tracker.
    env: { DATABASE_URL: "postgresql://localhost/none?host=/call-useTestDatabase-first" },
    // The default is one less than the cores, which on two is a single file at a time.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
