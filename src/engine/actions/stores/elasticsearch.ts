import { fieldsOf } from "../fields/fields.ts";
import { unpacked } from "../fields/values.ts";
import { readRoute } from "../http/route.ts";
import { type Impact, unknown } from "../operation/impact.ts";

const REQUEST_LINE = /^[ \t]{0,16}(GET|HEAD|POST|PUT|PATCH|DELETE) {1,4}([/_]\S*)/gm;

export function isElasticsearch(text: string): boolean {
  return /^\s*(?:GET|HEAD|POST|PUT|PATCH|DELETE) {1,4}(?:\/(?!\*[ *!])|_)/.test(text);
}

/** Requests as the console writes them: a method and a path on one line, then the body. */
export function readElasticsearch(text: string): Impact[] {
  const requests = [...text.matchAll(REQUEST_LINE)];
  if (requests.length === 0) return [unknown("it is not a request to a search index")];
  return requests.map(({ 0: line, 1: method = "", 2: path = "", index }, position) => {
    const body = text.slice(index + line.length, requests[position + 1]?.index);
    return readRoute({ method, host: "", path: path.split("?")[0] ?? "", fields: fieldsOf(unpacked(body)) });
  });
}
