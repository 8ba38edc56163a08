import { env } from "cloudflare:workers";
import { readJwks, readStates, verifyFile } from "../../../src/proof/verify-file.ts";
import { anonymous } from "../../support/service.ts";

const fileOf = (value) => [typeof value === "string" ? value : JSON.stringify(value)];

/** The messages of the checks that fail. */
export const failuresIn = (checks) =>
  checks.filter(({ status }) => status === "failed").map(({ message }) => message);

/** What an auditor finds wrong with saved evidence, given only the JWKS. */
export async function audit(evidence, { earlier, rekorKey, client = anonymous } = {}) {
  const keys = await readJwks(fileOf(await client.read("/.well-known/jwks.json")));
  const since = earlier && (await readStates(fileOf(earlier), { keys }));
  const results = await verifyFile(fileOf(evidence), { keys, since, rekorKey });
  return failuresIn(results.flatMap(({ checks }) => checks));
}

export async function exportText(client, query = "") {
  const response = await client.fetch("GET", `/api/compliance/export?${query}`);
  return new TextDecoder().decode(await response.arrayBuffer());
}

export async function exportOf(client, query = "") {
  return client.read(`/api/compliance/export?${query}`);
}

/** Does what someone with access to the database could. `?1` is the account's id. */
export async function tamper(owner, ...statements) {
  await exportText(owner);
  for (const statement of statements) await env.DB.prepare(statement).bind(owner.accountId).run();
}

/** The status and the message of each check of this name. */
export async function remarksOn(evidence, name) {
  const keys = await readJwks(fileOf(await anonymous.read("/.well-known/jwks.json")));
  const [{ checks }] = await verifyFile(fileOf(evidence), { keys });
  return checks.filter((check) => check.name === name).map(({ status, message }) => [status, message]);
}
