import type { Locator, Page } from "playwright-core";

export const press = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true }).click();

export const follow = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("link", { name, exact: true }).click();

export const field = (scope: Page | Locator, label: string) => scope.getByLabel(label, { exact: true });

export const suggestionsOf = (input: Locator) =>
  input.evaluate((element) => Array.from(element.list.options, ({ value }) => value));

/** Fills in the open dialog, presses its button, and waits until the service has taken it. */
export async function submit(page: Page, button: string, texts: Record<string, string> = {}) {
  const dialog = page.locator("dialog:has(form)");
  for (const [label, text] of Object.entries(texts)) await field(dialog, label).fill(text);
  await press(dialog, button);
  await dialog.waitFor({ state: "detached" });
}
