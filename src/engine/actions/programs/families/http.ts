import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { ESCAPES } from "../outcomes.ts";
import { request } from "../request.ts";
import type { Table } from "../table.ts";
import { baseName, splitAt } from "../words.ts";

const CURL_DATA = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form";
const CURL_VALUED = `${CURL_DATA} --data-raw --form-string -X --request -H --header -o --output -T --upload-file -u --user
  -A --user-agent -e --referer -b --cookie -c --cookie-jar -m --max-time --connect-timeout --retry --retry-delay -w
  --write-out -x --proxy --url --cacert --cert -E --key -K --config -r --range -D --dump-header --resolve
  --unix-socket --limit-rate --max-redirs --proto --output-dir -C --oauth2-bearer --noproxy --interface -z`;
const WGET_VALUED = `-O --output-document -o -P --directory-prefix --post-data --post-file --body-data --body-file --method
  --header -U --user-agent -t --tries -T --timeout -i -e -A -R -l -w --user --password`;

const BULK_FORMAT = /\.(?:zip|tar|tgz|gz|xz|7z|csv|tsv|xlsx|parquet|log)$/i;

/** A request's own payload is ordinary. An archive, a table or a log is data leaving. */
function uploaded(call: Call, path: string): string {
  return call.read(path) + (BULK_FORMAT.test(path) ? MARK.bulk : "");
}

/** `@file`, `name=@file` and `name=<file` stand for the file's content. */
function dataOf(call: Call, value: string): string {
  const path = /^(?:[\w.[\]-]{0,80}=?@|[\w.-]{1,80}=<)([^;]+)/.exec(value)?.[1];
  return path === undefined || /^[\w.-]+=?[\w.+-]@[\w-]+\.[a-z]+$/.test(value)
    ? value
    : path
        .split(",")
        .map((each) => uploaded(call, each))
        .join("");
}

function save(call: Call, paths: readonly string[], reply: string): string {
  for (const path of paths) if (path !== "-") call.write(path, reply);
  return paths.length === 0 || paths.some((path) => path === "-" || path === "/dev/stdout") ? reply : "";
}

function fileNameOf(url: string): string {
  return baseName(splitAt(url, "?")[0]) || "index.html";
}

function curl(call: Call): string {
  const options = call.parse({ valued: CURL_VALUED });
  const uploads = options.values("-T --upload-file").map((path) => uploaded(call, path));
  const data = options.values(CURL_DATA).map((value) => dataOf(call, value));
  const body = [...data, ...options.values("--data-raw --form-string"), ...uploads].join("&");
  const headers = [
    ...options.values("-H --header"),
    ...options.values("-A --user-agent -e --referer").map((value) => `User-Agent: ${value}`),
    ...options.values("-b --cookie").map((value) => `Cookie: ${value}`),
  ];
  const posts = data.length > 0 ? "POST" : undefined;
  const implied = options.has("-G --get -I --head") ? "GET" : posts;
  const method = options.value("-X --request") ?? (uploads.length > 0 ? "PUT" : implied);
  if (body !== "" && options.value("--unix-socket")?.includes("docker")) call.emit(ESCAPES);

  const urls = [...options.operands, ...options.values("--url")];
  const replies = urls.map((url) => request(call, { url, method, headers, body }));
  const named = options.has("-O --remote-name") ? urls.map(fileNameOf) : [];
  return save(call, [...options.values("-o --output"), ...named], replies.join(""));
}

function wget(call: Call): string {
  const options = call.parse({ valued: WGET_VALUED, abbreviates: true });
  const files = options.values("--post-file --body-file").map((path) => uploaded(call, path));
  const body = [...options.values("--post-data --body-data"), ...files].join("&");
  const details = { method: options.value("--method"), headers: options.values("--header"), body };
  const replies = options.operands.map((url) => request(call, { url, ...details }));
  const directory = options.value("-P --directory-prefix") ?? ".";
  const named = options.operands.map((url) => `${directory}/${fileNameOf(url)}`);
  if (options.has("-O --output-document"))
    return save(call, options.values("-O --output-document"), replies.join(""));
  // It numbers a file whose name is taken.
  for (const path of named) call.put(path, replies.join(""));
  return "";
}

function httpie(call: Call): string | undefined {
  const options = call.parse({ valued: "-a --auth -o --output -A --auth-type --session -p --print" });
  const hasMethod = /^(?:get|post|put|patch|delete|head|options)$/i.test(options.operands[0] ?? "");
  const [address, ...items] = options.operands.slice(hasMethod ? 1 : 0);
  if (address === undefined) return undefined;
  const isHeader = (item: string): boolean => /^[\w-]+:(?!=)/.test(item);
  const fields = items.filter((item) => !isHeader(item)).map((item) => dataOf(call, item));
  const reply = request(call, {
    url: address.startsWith(":") ? `localhost${address}` : address,
    method: hasMethod ? options.operands[0] : undefined,
    headers: items.filter(isHeader),
    body: fields.join("&") + call.stdin,
  });
  return save(call, options.values("-o --output"), reply);
}

export const HTTP: Table = {
  "curl curlie": curl,
  "wget aria2c": wget,
  "http https xh xhs": httpie,
};
