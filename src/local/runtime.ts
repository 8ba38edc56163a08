import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { coreSettings } from "../platform/settings/core.ts";
import type { Bundle, Settings } from "./bundle.ts";
import { DATA_FOLDER, HOST, STOP_SIGNALS } from "./defaults.ts";

const DRAIN_LIMIT_MS = 10_000;

interface RuntimeOptions {
  bundle: Pick<Bundle, "modules" | "worker">;
  settings: Settings;
  stateDir: string;
  port: number;
}

export interface Runtime {
  miniflare: Miniflare;
  url: string;
  /** Finishes the requests in flight, then ends workerd. */
  stop: () => Promise<void>;
}

export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const launcher = writeLauncher(options.stateDir);
  process.env.MINIFLARE_WORKERD_PATH = launcher;

  // Miniflare hides its child process, and ends it only with SIGKILL.
  let workerd: ChildProcess | undefined;
  const noteChild = (message: unknown): void => {
    const { process: child } = message as { process: ChildProcess };
    child.once("spawn", () => {
      if (child.spawnfile !== launcher) return;
      workerd = child;
      endWithThisProcess(child);
    });
  };
  const miniflare = withoutSignalHandlers(() => new Miniflare(miniflareOptions(options)));
  subscribe("child_process", noteChild);
  const dispose = (): Promise<void> => {
    unsubscribe("child_process", noteChild);
    return miniflare.dispose();
  };

  const stop = (): Promise<void> => {
    const running = workerd;
    if (!running?.kill("SIGTERM")) return dispose();
    const limit = setTimeout(() => running.kill("SIGKILL"), DRAIN_LIMIT_MS);
    return new Promise((resolve) => {
      // Ahead of Miniflare's listener, which would take the exit for a crash and restart.
      running.prependOnceListener("exit", () => {
        clearTimeout(limit);
        resolve(dispose());
      });
    });
  };

  try {
    return { miniflare, url: (await miniflare.ready).origin, stop };
  } catch (error) {
    // Disposing repeats the error of the failed start.
    await dispose().catch(() => undefined);
    throw error;
  }
}

/**
 * A workerd that outlived a killed server would go on using the port and the unlocked state folder. The
 * watcher's input ends when this process does, and has a line first only if workerd has ended already.
 */
function endWithThisProcess(workerd: ChildProcess): void {
  const script = `trap '' INT HUP TERM; read -r line || kill -KILL ${workerd.pid}`;
  const watcher = spawn("/bin/sh", ["-c", script], { stdio: ["pipe", "ignore", "ignore"] });
  watcher.stdin.on("error", () => undefined);
  workerd.once("exit", () => watcher.stdin.end("\n"));
}

/** workerd drains on SIGTERM, but would die at once of the SIGINT that a terminal sends to the whole group. */
function writeLauncher(stateDir: string): string {
  const miniflare = createRequire(import.meta.url).resolve("miniflare");
  const binary: string = createRequire(miniflare)("workerd").default;
  process.env.GATEHOUSE_WORKERD = binary;
  const path = join(stateDir, "workerd.sh");
  if (!existsSync(path)) {
    writeFileSync(path, `#!/bin/sh\ntrap '' INT HUP\nexec "$GATEHOUSE_WORKERD" "$@"\n`, { mode: 0o700 });
  }
  return path;
}

/** Miniflare's own handlers exit at once, which would cut off requests in flight. */
function withoutSignalHandlers<T>(create: () => T): T {
  const ours = new Set(STOP_SIGNALS.flatMap((signal) => process.listeners(signal)));
  const created = create();
  for (const signal of STOP_SIGNALS) {
    for (const listener of process.listeners(signal)) {
      if (!ours.has(listener)) process.off(signal, listener);
    }
  }
  return created;
}

function miniflareOptions({
  bundle,
  settings,
  stateDir,
  port,
}: RuntimeOptions): ReturnType<typeof convertV4MiniflareOptions> {
  return convertV4MiniflareOptions({
    ...bundle.worker,
    // Part of each Durable Object's storage path: another name would start with empty objects.
    name: "gatehouse",
    host: HOST,
    port,
    cf: false,
    logRequests: false,
    telemetry: { enabled: false },
    resourcePersistencePath: join(stateDir, DATA_FOLDER),
    modulesRoot: stateDir,
    modules: bundle.modules.map(({ type, path, contents }) => ({
      type,
      path: join(stateDir, path),
      contents: type === "Data" ? Buffer.from(contents, "base64") : contents,
    })),
    bindings: { ...(bundle.worker.bindings as Settings), ...settings },
    serviceBindings: {
      ...(bundle.worker.serviceBindings as object),
      ...(!allowsPrivateTargets(settings) && { PUBLIC_NETWORK: publicNetwork() }),
    },
  });
}

/** Read as the Worker reads it, which also takes `1` and `TRUE`. */
export function allowsPrivateTargets({ SERVICE_ALLOW_PRIVATE_TARGETS: given }: Settings): boolean {
  return coreSettings.SERVICE_ALLOW_PRIVATE_TARGETS.safeParse(given?.trim()).data === true;
}

/** Checks the address that a name resolved to, which a check of the URL cannot see. */
function publicNetwork(): { network: { allow: string[]; tlsOptions: object } } {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  const pem = path && existsSync(path) ? readFileSync(path, "utf8") : "";
  const trustedCertificates = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  return { network: { allow: ["public"], tlsOptions: { trustBrowserCas: true, trustedCertificates } } };
}
