import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const PAGES = globSync(["*.md", "{docs,eval,examples,training}/**/*.md"]);

const CODE_BLOCK = /^ *```[\s\S]*?^ *```$/gm;
const CODE_SPAN = /`[^`\n]*`/g;
const HEADING = /^#+ (.+)$/gm;
const RELATIVE_LINK = /\]\((?![a-z]+:)([^)\s]+)\)/g;

const proseOf = (path: string) => readFileSync(path, "utf8").replace(CODE_BLOCK, "");

/** As GitHub names a heading. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

function resolves(link: string, page: string): boolean {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!existsSync(target)) return false;
  if (anchor === undefined) return true;
  return [...proseOf(target).matchAll(HEADING)].some(([, heading]) => anchorOf(heading) === anchor);
}

function linksIn(page: string): string[] {
  const prose = proseOf(page).replace(CODE_SPAN, "");
  return [...prose.matchAll(RELATIVE_LINK)].map(([, link]) => link);
}

test.each(PAGES)("every relative link and anchor in %s resolves", (page) => {
  expect(linksIn(page).filter((link) => !resolves(link, page))).toEqual([]);
});

test("a missing page or heading is caught", () => {
  expect(linksIn("README.md")).toContain("docs/start.md");
  expect(resolves("docs/start.md#1-start-the-server", "README.md")).toBe(true);
  expect(resolves("docs/start.md#no-such-heading", "README.md")).toBe(false);
  expect(resolves("docs/no-such-page.md", "README.md")).toBe(false);
});
