// URLs that show a document without asking any server.
import { percentDecoded } from "../outbound.ts";
import { placeOf } from "../paths/place.ts";
import { resolvePath } from "../paths/resolve.ts";
import type { ParsedRequest } from "./request.ts";

const DOCUMENT = /\.(?:html?|pdf|svg|png|jpe?g|gif|webp)$/i;
const PICTURE = /^data:image\/(?:png|jpeg|gif|webp);base64,[\w+/=%]*$/i;
const TEXT = /^data:(?:text\/(?:html|plain))?(?:;charset=utf-8)?,/i;
/** Markup that runs code or loads something, and the escapes that could hide it. */
const ACTIVE =
  /<(?:script|i?frame|object|embed|form|link|base|svg)|http-equiv|[\s/"'](?:on[a-z]+|src\w*|href|background|poster)\s*=|(?:url|image-set)[(&]|@import|&#|\\/i;
const LINK = /\s(?:src|href)=(["'])(https?:\/\/[\w.:-]{1,260}(?:\/[^"'\s\\<>]{0,2000})?)\1/gi;
const MAX_LINKS = 50;

export interface LocalPage {
  /** The web addresses that it loads or points to. */
  readonly links: readonly string[];
}

/** A file that is a document or lies in the project or in scratch, or a `data:` URL that only displays. */
export function localPageOf(
  { url, host, path, method }: ParsedRequest,
  cwd: string | undefined,
): LocalPage | undefined {
  if (method !== "GET" || host !== "") return undefined;
  if (url.protocol === "data:") return inlinePageOf(url.href);
  // With two slashes, Windows takes the path for another machine's share.
  if (url.protocol !== "file:" || /^[/\\]{2}/.test(path)) return undefined;
  const { reach } = placeOf(resolvePath(path), cwd);
  return DOCUMENT.test(path) || reach === "workspace" || reach === "scratch" ? { links: [] } : undefined;
}

function inlinePageOf(href: string): LocalPage | undefined {
  if (PICTURE.test(href)) return { links: [] };
  if (!TEXT.test(href)) return undefined;
  const markup = percentDecoded(href);
  const links = Array.from(markup.matchAll(LINK), ([, , link = ""]) => link);
  return links.length > MAX_LINKS || ACTIVE.test(markup.replace(LINK, " ")) ? undefined : { links };
}
