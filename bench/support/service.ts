import { buildBundle } from "../../scripts/bundle.ts";
import { inScratchFolder } from "../../scripts/scratch-folder.ts";
import { createLocalAccount, type LocalAccount } from "../../src/local/account.ts";
import type { Bundle, Settings } from "../../src/local/bundle.ts";
import { migrate } from "../../src/local/migrate.ts";
import { type Runtime, startRuntime } from "../../src/local/runtime.ts";
import { loadSettings } from "../../src/local/secrets.ts";

/** The windows are still counted, but refuse nothing. */
export const RAISED_WINDOWS: Settings = {
  SERVICE_GLOBAL_RATE_LIMIT: "100000000",
  SERVICE_RATE_LIMIT_MULTIPLIER: "1000000",
  SERVICE_LOG_REQUESTS: "false",
};

export interface Service extends Runtime {
  /** New Enterprise accounts. */
  readonly accounts: readonly [LocalAccount, ...LocalAccount[]];
  readonly stateDir: string;
}

interface ServiceOptions {
  readonly accounts: number;
  readonly settings?: Settings;
  /** The source of a module that takes the Worker's place, and imports it from `./index.js`. */
  readonly wrapper?: string;
}

export function wrapped(bundle: Bundle, wrapper: string): Bundle {
  return {
    ...bundle,
    modules: [{ type: "ESModule", path: "wrapper.js", contents: wrapper }, ...bundle.modules],
  };
}

/** Runs `work` against the real Worker on the local runtime, with empty stores. */
export function withService<Result>(
  options: ServiceOptions,
  work: (service: Service) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder(async (stateDir) => {
    const bundle = await buildBundle();
    const settings = loadSettings(stateDir, { ...RAISED_WINDOWS, ...options.settings });
    await migrate(bundle, stateDir);
    const newAccount = (): Promise<LocalAccount> => createLocalAccount(bundle, settings, stateDir);
    const accounts: [LocalAccount, ...LocalAccount[]] = [await newAccount()];
    while (accounts.length < options.accounts) accounts.push(await newAccount());

    const served = options.wrapper ? wrapped(bundle, options.wrapper) : bundle;
    const runtime = await startRuntime({ bundle: served, settings, stateDir, port: 0 });
    try {
      return await work({ ...runtime, accounts, stateDir });
    } finally {
      await runtime.stop();
    }
  });
}

/** Resolves once the account's decisions are in D1, and the detectors and roll-ups have seen them all. */
export async function finishBackgroundWork(
  { url, miniflare }: Runtime,
  account: LocalAccount,
): Promise<void> {
  const db = await miniflare.getD1Database("DB");
  do {
    // This read does the work that is waiting, which saves the pause before the queue would.
    const response = await fetch(`${url}/api/v2/anomalies?limit=1`, {
      headers: { "x-api-key": account.ownerKey },
    });
    if (!response.ok) throw new Error(`Reading answered ${response.status}: ${await response.text()}`);
    await response.bytes();
  } while (await db.prepare("SELECT 1 FROM cursors WHERE followed < size").first());
}
