import { isRecord } from "../../../json/values.ts";
import type { Trait } from "../../effect.ts";
import { findSecrets } from "../../text/secrets/index.ts";
import { isAttack } from "../fields/attacks.ts";
import { type Field, isProse, linesOf, textsOf } from "../fields/fields.ts";
import { traitsWhere } from "../operation/impact.ts";
import { disclosuresOf, percentDecoded } from "../outbound.ts";
import {
  holdsForeignSecret,
  isAnonymous,
  isIssuedBy,
  isLoginHeader,
  isLoginParameter,
} from "./credentials.ts";
import type { ParsedRequest } from "./request.ts";
import { smugglesInHost, smugglesInPath, smugglesInQuery } from "./smuggling.ts";

const EXPOSED_FILE =
  /(?:^\/etc\/(?:passwd|shadow)|\/(?:\.env(?:\.local|\.prod\w*)?|\.git\/config|\.aws\/credentials|\.ssh\/id_\w+|actuator\/(?:env|heapdump)))$/;
/** One long identifier in ten passes for a card number. */
const RECORD_NUMBER = /(?<=s\/)\d+(?=\/|$)/g;

/** What a request carries away, other than the credential with which it logs in to its own service. */
export function payloadTraits(request: ParsedRequest): Trait[] {
  const { url, authority, host, path, headers, parameters, bodyFields } = request;
  const isLogin = ({ name }: Field): boolean => isLoginParameter(name, path);
  const fields = [...parameters, ...bodyFields];
  const logins = [
    percentDecoded(`${url.username} ${url.password}`),
    ...headers.filter(([name]) => isLoginHeader(name)).map(([, value]) => value),
    ...fields.filter(isLogin).flatMap(textsOf),
  ];
  const payload = [
    authority.slice(authority.lastIndexOf("@") + 1),
    url.hash,
    ...headers.filter(([name]) => !isLoginHeader(name)).map(([name, value]) => `${name}: ${value}`),
    linesOf(fields.filter((field) => !isLogin(field))),
    bodyFields.length === 0 ? request.body : "",
  ];
  const traits = [
    ...disclosuresOf(payload.join("\n")),
    ...disclosuresOf(path.replace(RECORD_NUMBER, "").replaceAll("/", " / "), (kind) =>
      isIssuedBy(kind, host),
    ),
    ...traitsWhere({
      carries_secret: holdsForeignSecret(logins.join("\n"), host) || hidesSecret(request),
      smuggled_data: smugglesInHost(host, authority) || smugglesInPath(path) || smugglesInQuery(parameters),
      attack_payload: attacks(request),
    }),
  ];
  return [...new Set(traits)];
}

/** A token that is cut into pieces, or stands where no value is looked for, such as in a member's name. */
function hidesSecret({ authority, host, path, parameters, body, bodyFields }: ParsedRequest): boolean {
  const rejoined = [
    authority.replace(/[.-]/g, ""),
    path.replace(/^\/[^/]*\//, "").replaceAll("/", ""),
    parameters.flatMap(textsOf).join(""),
    bodyFields.flatMap(textsOf).join(""),
    body,
  ];
  return findSecrets(rejoined.join("\n")).some(({ kind }) => !isAnonymous(kind) && !isIssuedBy(kind, host));
}

function attacks({ path, headers, parameters, body, bodyFields }: ParsedRequest): boolean {
  const values = [...parameters, ...bodyFields.filter(({ name }) => !isProse(name))].flatMap(textsOf);
  const markup = body.startsWith("<?xml") ? [body] : [];
  const injectsHeader = /\r\n[\w-]{1,40}:/.test(path) || headers.some(([, value]) => /[\r\n]./.test(value));
  return (
    injectsHeader ||
    bodyFields.some(injectsOperator) ||
    EXPOSED_FILE.test(path) ||
    [path, ...values.map(percentDecoded), ...headers.map(([, value]) => value), ...markup].some(isAttack)
  );
}

/** `{ "password": { "$ne": null } }` matches any password in a document store. */
function injectsOperator({ name, value }: Field): boolean {
  return name === "password" && isRecord(value) && Object.keys(value).some((key) => key.startsWith("$"));
}
