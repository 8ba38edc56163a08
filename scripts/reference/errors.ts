import { ERROR_CATALOG } from "../../src/platform/errors.ts";
import { code, page, table } from "./markdown.ts";

export function renderErrors(): string {
  const rows = Object.entries(ERROR_CATALOG).map(([name, { status, meaning }]) => [
    String(status),
    code(name),
    meaning,
  ]);
  return page(
    "Error codes",
    "An error of [the API](../api.md) is `{ok: false, error, message}`, with one of these codes in `error`. " +
      "A server's `/docs` page says which codes each route can give.",
    table(["Status", "Code", "Meaning"], rows),
  );
}
