import { createLocalAccount, type LocalAccount } from "../src/local/account.ts";
import type { Bundle, Settings } from "../src/local/bundle.ts";
import { migrate } from "../src/local/migrate.ts";
import { type Runtime, startRuntime } from "../src/local/runtime.ts";
import { loadSettings } from "../src/local/secrets.ts";
import { buildBundle } from "./bundle.ts";
import { inScratchFolder } from "./scratch-folder.ts";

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
  return inScratchFolder((stateDir) => withServiceIn(stateDir, options, work));
}

/** The same, in a folder that the caller keeps. */
export async function withServiceIn<Result>(
  stateDir: string,
  options: ServiceOptions,
  work: (service: Service) => Promise<Result>,
): Promise<Result> {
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
}
