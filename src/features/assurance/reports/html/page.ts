import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { capitalized } from "../../../../platform/wording.ts";
import { STYLE } from "./style.ts";

// `html` escapes every value that is not itself markup.

export type Markup = ReturnType<typeof html>;
export type Content = Markup | string | number;
export type Tone = "good" | "fair" | "bad" | "plain";

/** Names the pages' one style sheet in a content security policy. */
export const STYLE_SOURCE = `'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`;

interface Page {
  readonly title: string;
  readonly organization: string | null;
  readonly subtitle: string;
  readonly generatedAt: string;
  readonly notice: string;
}

export async function page(about: Page, body: Markup): Promise<Response> {
  const { title, organization, subtitle, generatedAt, notice } = about;
  // Also in the markup, where it outlives the response when the page is saved and passed on.
  const policy = `default-src 'none'; style-src ${STYLE_SOURCE}; base-uri 'none'; form-action 'none'`;
  const markup = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${organization ? `${title}: ${organization}` : title}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header>
  <p class="kicker">${organization ? title : "Gatehouse"}</p>
  <h1>${organization ?? title}</h1>
  <p class="quiet">${subtitle} Evidence, not certification.</p>
</header>
<main>${body}</main>
<footer><p>${notice}</p><p>Made by Gatehouse on ${dateOf(generatedAt)} at ${generatedAt.slice(11, 16)}. Times are in UTC.</p></footer>
</body>
</html>`;
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": `${policy}; frame-ancestors 'none'`,
  };
  return new Response(markup.toString(), { headers });
}

export interface Column<Row> {
  readonly heading: string;
  readonly kind?: "number" | "short" | "status" | "chart";
  cell(row: Row): Content;
}

export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Markup {
  const headings = columns.map(({ heading, kind }) => html`<th scope="col" class="${kind}">${heading}</th>`);
  const cellsOf = (row: Row): Markup[] =>
    columns.map(({ kind, cell }) => html`<td class="${kind}">${shown(cell(row))}</td>`);
  return html`<table><thead><tr>${headings}</tr></thead><tbody>${rows.map((row) => html`<tr>${cellsOf(row)}</tr>`)}</tbody></table>`;
}

export function tiles(figures: Readonly<Record<string, Content>>): Markup {
  const each = Object.entries(figures).map(
    ([name, figure]) => html`<div><b>${shown(figure)}</b><small>${name}</small></div>`,
  );
  return html`<div class="tiles">${each}</div>`;
}

export function tag(text: string, tone: Tone): Markup {
  return html`<span class="tag ${tone}">${capitalized(text)}</span>`;
}

export function withNote(text: Content, note: Content): Markup {
  return html`${text}<small>${note}</small>`;
}

export function empty(text: string): Markup {
  return html`<p class="empty">${text}</p>`;
}

/** Such as "13 Mar 2026". */
export function dateOf(time: string): string {
  return new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

export function shown(content: Content): Markup | string {
  return typeof content === "number" ? content.toLocaleString("en-US") : content;
}
