import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../../src/local/bundle.ts";
import { writeState } from "../../src/local/state.ts";
import { SECOND } from "../../src/platform/clock.ts";
import { inScratchFolder } from "../scratch-folder.ts";
import { absentIf, type Wrangler } from "../wrangler.ts";

const HEALTH_ATTEMPTS = 60;
const HEALTH_PAUSE = 2 * SECOND;

const ADVICE = [
  {
    wording: /register a workers\.dev subdomain/,
    advice:
      "This Cloudflare account has no workers.dev subdomain, so the service would have no address. " +
      "Register one at the link below, or give wrangler.toml a custom domain (see docs/deploy.md).",
  },
  {
    wording: /enable R2|code: 10042/,
    advice:
      "This Cloudflare account has not enabled R2, which holds older history. Enable it in the dashboard.",
  },
  {
    wording: /code: 100328/,
    advice: "This Cloudflare account is on the Free plan. Move it to Workers Paid in the dashboard.",
  },
];

export async function listSecrets(wrangler: Wrangler): Promise<string[]> {
  const listing = await wrangler(["secret", "list", "--format", "json"]).catch(
    absentIf(/Worker ".*" not found/),
  );
  const secrets: { name: string }[] = JSON.parse(listing ?? "[]");
  return secrets.map(({ name }) => name);
}

/** Deploys the code together with these secrets, which no command line shows. Gives the Worker's URL. */
export function uploadWorker(
  wrangler: Wrangler,
  secrets: Settings,
  config: string,
): Promise<string | undefined> {
  return inScratchFolder(async (folder) => {
    const [secretsFile, outputFile] = [join(folder, "secrets.json"), join(folder, "output.ndjson")];
    writeState(secretsFile, secrets);
    const withSecrets = Object.keys(secrets).length > 0 ? ["--secrets-file", secretsFile] : [];
    await wrangler(["deploy", "--config", config, ...withSecrets], {
      WRANGLER_OUTPUT_FILE_PATH: outputFile,
    }).catch(explainRefusal);

    const lines = readFileSync(outputFile, "utf8").trim().split("\n");
    const targets: string[] = lines.flatMap((line) => JSON.parse(line).targets ?? []);
    const customDomain = targets.map((target) => /^(\S+) \(custom domain/.exec(target)?.[1]).find(Boolean);
    return customDomain ? `https://${customDomain}` : targets.find((target) => /^https?:/.test(target));
  });
}

/** Says first what the operator has to change at Cloudflare, where wrangler's output shows that. */
function explainRefusal(cause: unknown): never {
  const output = cause instanceof Error ? cause.message : String(cause);
  const advice = ADVICE.find(({ wording }) => wording.test(output))?.advice;
  throw advice ? new Error(`${advice} Then run this again.\n\n${output}`, { cause }) : cause;
}

export function putSecrets(wrangler: Wrangler, secrets: Settings): Promise<void> {
  return inScratchFolder(async (folder) => {
    const file = join(folder, "secrets.json");
    writeState(file, secrets);
    await wrangler(["secret", "bulk", file]);
  });
}

/** A new name takes a while to resolve. */
export async function waitUntilHealthy(url: string): Promise<void> {
  let lastAnswer = "";
  for (let attempt = 0; attempt < HEALTH_ATTEMPTS; attempt++) {
    try {
      const response = await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(10 * SECOND) });
      lastAnswer = `${response.status} ${(await response.text()).slice(0, 300)}`;
      if (response.ok) return;
    } catch (failure) {
      lastAnswer = String(failure);
    }
    await sleep(HEALTH_PAUSE);
  }
  throw new Error(`The Worker is deployed, but ${url}/api/health answers: ${lastAnswer}`);
}
