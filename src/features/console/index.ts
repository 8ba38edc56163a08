import { getMimeType } from "hono/utils/mime";
import builtText from "../../../dist/console.txt";
import type { Feature } from "../../http/feature.ts";
import { route } from "../../http/route.ts";
import { ApiError } from "../../platform/errors.ts";
import { REPORT_STYLE_SOURCE } from "../assurance/index.ts";
import { type BuiltConsole, FILES_PATH, isBinary } from "./built.ts";

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // A report that the console opens in a tab inherits this policy.
  `style-src 'self' ${REPORT_STYLE_SOURCE}`,
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy to make one, no string can be turned into markup or code.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": CONTENT_POLICY,
  "Cross-Origin-Opener-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-cache",
};

/** Parsed at the first request, which most isolates never get. */
let built: BuiltConsole | undefined;

function fileOf({ files }: BuiltConsole, name: string): Response {
  const contents = Object.hasOwn(files, name) ? files[name] : undefined;
  if (contents === undefined)
    throw new ApiError("NOT_FOUND", "This version of the console has no such file.");
  return new Response(isBinary(name) ? Buffer.from(contents, "base64") : contents, {
    headers: {
      "Content-Type": getMimeType(name) ?? "application/octet-stream",
      "Cache-Control": "public, max-age=31536000, immutable",
    },
  });
}

const getHome = route({
  name: "getHome",
  method: "GET",
  path: "/",
  summary: "Go to the console",
  access: "open",
  handle: () => new Response(null, { status: 302, headers: { Location: "/console" } }),
});

const getConsole = route({
  name: "getConsole",
  method: "GET",
  path: "/console/*",
  summary: "Load the console at any of its views, or one of its files",
  access: "open",
  handle({ url: { pathname } }) {
    built ??= JSON.parse(builtText) as BuiltConsole;
    if (pathname.startsWith(`${FILES_PATH}/`)) return fileOf(built, pathname.slice(FILES_PATH.length + 1));
    return new Response(built.page, { headers: PAGE_HEADERS });
  },
});

export const webConsole: Feature = { name: "Console", routes: [], pages: [getHome, getConsole] };
