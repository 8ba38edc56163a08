import { chromium } from "playwright-core";
import type { TestProject } from "vitest/node";
import { chromiumOptions } from "../../../scripts/chromium.ts";
import { startOutsideWorld } from "./outside.ts";
import { TIGHT_LIMITS_WRAPPER } from "./tight-limits.ts";

const ADMIN_TOKEN = "admin-token-of-the-browser-tests-0123456789";

declare module "vitest" {
  interface ProvidedContext {
    browserTests: { url: string; adminToken: string; browserEndpoint: string };
  }
}

/** Starts the real Worker, unless CONSOLE_URL names one that runs with this SERVICE_ADMIN_TOKEN. */
async function startService(project: TestProject) {
  const { CONSOLE_URL: url, SERVICE_ADMIN_TOKEN: adminToken = "" } = process.env;
  if (url) return { url, adminToken, stop: async () => {} };

  const outside = await startOutsideWorld(project);
  // Miniflare reads which certificates to trust as it is loaded.
  const { withService } = await import("../../../scripts/scratch-service.ts");
  const settings = {
    ...outside.settings,
    SERVICE_ADMIN_TOKEN: ADMIN_TOKEN,
    SERVICE_TERMS_URL: "https://gatehouse.test/terms/",
  };
  const started = Promise.withResolvers<string>();
  const finished = Promise.withResolvers<void>();
  const running = withService({ accounts: 1, settings, wrapper: TIGHT_LIMITS_WRAPPER }, (service) => {
    started.resolve(service.url);
    return finished.promise;
  });
  running.catch(started.reject);
  const stop = () => {
    finished.resolve();
    return running.finally(outside.stop);
  };
  return { url: await started.promise, adminToken: ADMIN_TOKEN, stop };
}

export default async function setup(project: TestProject) {
  const options = chromiumOptions();
  const { url, adminToken, stop } = await startService(project);
  const browser = await chromium.launchServer({ ...options, host: "127.0.0.1" });
  project.provide("browserTests", { url, adminToken, browserEndpoint: browser.wsEndpoint() });
  return async () => {
    await browser.close();
    await stop();
  };
}
