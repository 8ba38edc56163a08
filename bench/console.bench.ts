/** How long each page of the console takes to show its data in Chromium, for a small and a large account. */
import { type Browser, chromium, type Page } from "playwright-core";
import { chromiumOptions } from "../scripts/chromium.ts";
import { withService } from "../scripts/scratch-service.ts";
import { fillLedger } from "./support/filled-ledger.ts";
import { formatDuration, printTable, timingOf } from "./support/measure.ts";
import { sizeFrom } from "./support/sizes.ts";

const SIZES = [1000, sizeFrom("DECISIONS", 100_000)];
const ROUNDS = sizeFrom("ROUNDS", 5);

/** Runs in the page, whose clock starts with the navigation. */
const WHEN_SHOWN = `new Promise(function look(resolve) {
  const isShown = document.querySelector("h1") && !document.querySelector('.loading, [aria-busy="true"]');
  if (isShown) resolve(performance.now());
  else requestAnimationFrame(() => look(resolve));
})`;
const DESTINATIONS = `[...document.querySelectorAll('nav[aria-label="Console"] a')].map((link) => link.pathname)`;

async function newPage(browser: Browser, url: string, key: string): Promise<Page> {
  const localStorage = [{ name: "gatehouse.credential", value: key }];
  const storageState = { cookies: [], origins: [{ origin: url, localStorage }] };
  return browser.newPage({ baseURL: url, storageState });
}

async function timeToShow(page: Page, path: string): Promise<number> {
  await page.goto(path, { waitUntil: "commit" });
  // The console's content policy forbids the `eval` with which Playwright would wait.
  return page.evaluate<number>(WHEN_SHOWN);
}

async function medianOf(time: () => Promise<number>): Promise<string> {
  const samples: number[] = [];
  for (let round = 0; round < ROUNDS; round++) samples.push(await time());
  return formatDuration(timingOf(samples).median);
}

async function timePages(browser: Browser, url: string, key: string): Promise<Map<string, string>> {
  const firstVisit = await medianOf(async () => {
    const fresh = await newPage(browser, url, key);
    return timeToShow(fresh, "/console").finally(() => fresh.close());
  });
  const times = new Map([["/console, with an empty cache", firstVisit]]);
  const page = await newPage(browser, url, key);
  await timeToShow(page, "/console");
  for (const path of await page.evaluate<string[]>(DESTINATIONS))
    times.set(path, await medianOf(() => timeToShow(page, path)));
  await page.close();
  return times;
}

await withService({ accounts: SIZES.length }, async (service) => {
  const keys = service.accounts.map(({ ownerKey }) => ownerKey);
  for (const [index, key] of keys.entries()) await fillLedger(service, key, SIZES[index] ?? 0);

  const browser = await chromium.launch(chromiumOptions());
  const columns: Map<string, string>[] = [];
  try {
    for (const key of keys) columns.push(await timePages(browser, service.url, key));
  } finally {
    await browser.close();
  }
  const paths = [...(columns[0]?.keys() ?? [])];
  printTable([
    ["Page, from a reload", ...SIZES.map((size) => `${size} decisions`)],
    ...paths.map((path) => [path, ...columns.map((times) => times.get(path) ?? "")]),
  ]);
});
