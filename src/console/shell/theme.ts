import { Store } from "../data/store.ts";

const STORAGE_KEY = "gatehouse.theme";
const DARK_SYSTEM = matchMedia("(prefers-color-scheme: dark)");

type Theme = "light" | "dark";

/** Counts theme changes, so that canvases can repaint. */
export const themeChanges = new Store(0);
const announce = (): void => themeChanges.set(themeChanges.value + 1);
DARK_SYSTEM.addEventListener("change", announce);

function systemTheme(): Theme {
  return DARK_SYSTEM.matches ? "dark" : "light";
}

export function savedTheme(): string {
  return localStorage.getItem(STORAGE_KEY) ?? "system";
}

export function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  announce();
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  if (["system", systemTheme()].includes(savedTheme())) {
    localStorage.setItem(STORAGE_KEY, systemTheme() === "dark" ? "light" : "dark");
  } else {
    localStorage.removeItem(STORAGE_KEY);
  }
  applyTheme(savedTheme());
}
