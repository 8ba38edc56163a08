import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/browser/*.browser.ts"],
    globalSetup: ["test/browser/support/setup.ts"],
    // The files share one server and one browser. Each test has its own account and profile.
    isolate: false,
    maxWorkers: 1,
    testTimeout: 180_000,
    // The first scan can take half a minute on a busy machine.
    expect: { poll: { timeout: 60_000 } },
  },
});
