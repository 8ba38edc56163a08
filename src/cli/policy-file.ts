import type { Policy } from "../client/index.ts";
import type { Policy as EnginePolicy } from "../engine/index.ts";
import {
  definitionOf,
  findImpossibleValue,
  type ListedPolicy,
  policyList,
} from "../features/policies/schemas.ts";
import { membersOf } from "../proof/schemas.ts";
import { unusable } from "./files.ts";
import { itemName, readJsonFile, validateList } from "./json-file.ts";
import { printableJson } from "./output.ts";

const FORM = '{"policies": [{"name": …, "decision": …, "when": …}]}';

/** The API's own list has the last two. */
const DOCUMENT_FIELDS = ["policies", "ok", "nextCursor"];

/** Without ids, so that the same file serves several accounts. */
export function policyFileOf(policies: readonly Policy[]): string {
  const listed = policies.map(definitionOf);
  return `${printableJson({ policies: listed }, 2)}\n`;
}

/** The policies of a file, checked as the service checks them for an account that has `saved`. */
export async function readPolicyFile(file: string, saved: readonly Policy[] = []): Promise<ListedPolicy[]> {
  const document = await readJsonFile(file, 'For no policies, write {"policies": []}.');
  const list = Array.isArray(document) ? document : membersOf(document).policies;
  if (!Array.isArray(list)) throw unusable(file, `It must have the form ${FORM}.`);
  if (membersOf(document).nextCursor) {
    throw unusable(file, "It is one page of a longer list. Get them all with `gatehouse policies pull`.");
  }

  const unknown = Object.keys(membersOf(document)).find((name) => !DOCUMENT_FIELDS.includes(name));
  if (unknown !== undefined) throw unusable(file, `It has "${unknown}", and must have the form ${FORM}.`);
  const policies = validateList(file, policyList, list, "Policy");
  const found = findImpossibleValue(policies, saved);
  if (found) throw unusable(file, `${itemName("Policy", list, found.index)}: when ${found.message}.`);
  return policies;
}

/** For the engine. A policy without an id goes by its name. */
export function asPolicies(listed: readonly ListedPolicy[]): EnginePolicy[] {
  return listed.map((policy) => ({ id: policy.id ?? policy.name, ...definitionOf(policy) }));
}
