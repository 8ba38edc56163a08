import { globSync, readFileSync } from "node:fs";
import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { buildTextModules } from "./scripts/text-modules.ts";
import { localCertificate } from "./test/stand-ins/tls.ts";
import { TEST_SETTINGS } from "./test/support/settings.ts";

// Otherwise the runtime asks Cloudflare for sample request data as it starts.
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";
process.env.WRANGLER_SEND_METRICS = "false";

// The Worker imports these, and here no wrangler runs the build command.
await buildTextModules();

const WORKER_TESTS = "test/worker/**/*.test.ts";
const PACKAGE_TESTS = "test/package/**/*.test.ts";
const TIME_LIMITS = { testTimeout: 60_000, hookTimeout: 120_000 };

/** Calls to users' URLs reach this machine's HTTPS stand-ins, and nothing else. */
const STAND_INS_ONLY = { allow: ["local"], tlsOptions: { trustedCertificates: [localCertificate().cert] } };

/** Stripe's source maps name files that it does not ship. Loading it here spares a warning for each. */
const STRIPE_WITHOUT_MAPS = {
  name: "stripe-without-maps",
  load: (id: string) =>
    /\/node_modules\/stripe\/.*\.js$/.test(id)
      ? readFileSync(id, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "")
      : undefined,
};

export default defineConfig({
  test: {
    // Many tests cause faults on purpose, which the service logs.
    silent: "passed-only",
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: [WORKER_TESTS, PACKAGE_TESTS],
          ...TIME_LIMITS,
        },
      },
      {
        test: {
          name: "package",
          include: [PACKAGE_TESTS],
          // The built package and one running server, for the SDK, the command line and the docs.
          globalSetup: "test/package/support/setup.ts",
          ...TIME_LIMITS,
        },
      },
      {
        plugins: [
          STRIPE_WITHOUT_MAPS,
          cloudflareTest({
            wrangler: { configPath: "./wrangler.toml" },
            remoteBindings: false,
            miniflare: {
              d1Databases: ["HISTORY_2"],
              bindings: TEST_SETTINGS,
              serviceBindings: { PUBLIC_NETWORK: { network: STAND_INS_ONLY } },
            },
          }),
        ],
        test: {
          name: "worker",
          include: [WORKER_TESTS],
          setupFiles: ["test/support/migrate.ts"],
          // Stand-ins listen in Node, since code in workerd cannot open a port.
          globalSetup: globSync("test/stand-ins/*.setup.ts"),
          // Loading the Worker takes seconds, so all files share one. Each test opens its own account.
          isolate: false,
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
          ...TIME_LIMITS,
        },
      },
    ],
  },
});
