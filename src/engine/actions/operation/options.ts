import { isRecord } from "../../../json/values.ts";
import { nounsOf } from "../../lexicon/phrase.ts";
import { type Field, textsNamed, textsOf } from "../fields/fields.ts";
import { unpacked } from "../fields/values.ts";
import { namesProduction } from "../programs/words.ts";

/** More records or recipients than a person would pick one by one. */
export const MANY = 50;

const SELECTOR =
  /(?:^|_)(?:p?ids?|line|filter|where|query|criteria|condition|selector|scope|target|pattern|prefix|keys?|match|segment|list|applies_to|symbols?)$/;
const FILTER = /^(?:filter|where|query|criteria|condition|selector)$/;
const EVERYTHING = /^(?:\*|\*\*|\.\*|%|all|everything|everyone|\/|1 ?= ?1|true|\*:\*)$/i;
const ROLE =
  /(?:^|_)(?:roles?|permissions?|privileges?|access|access_level|groups?|group_name|policy|policy_arn|scopes?|role_name)$/;
const HIGH_ROLE =
  /^\*$|(?:^|[/:_ -])(?:(?:super_?)?admins?(?:istrators?(?:access)?)?|owner|root|superuser|sudo|wheel|full_?access)$/i;

export function isOn(fields: readonly Field[], names: RegExp): boolean {
  return textsNamed(fields, names).some((text) => /^(?:true|yes|on|1)$/i.test(text));
}

export function isOff(fields: readonly Field[], names: RegExp): boolean {
  return textsNamed(fields, names).some((text) =>
    /^(?:false|no|off|0|disabled?|suspended|inactive)$/i.test(text),
  );
}

export function selectsEverything(fields: readonly Field[]): boolean {
  return (
    isOn(fields, /^(?:(?:delete|select|purge|remove|apply_to)_)?all(?:_(?!day)|$)/) ||
    fields.some(namesAllOfKind) ||
    textsNamed(fields, SELECTOR).some((text) => EVERYTHING.test(text)) ||
    fields.some(({ name, value }) => name === "match_all" || (FILTER.test(name) && isEmpty(unpacked(value))))
  );
}

/** As in `{ customers: "all" }` and `{ calendar: "*" }`. */
function namesAllOfKind(field: Field): boolean {
  if (!textsOf(field).some((text) => /^(?:\*|all|everyone)$/i.test(text))) return false;
  const kind = nounsOf(field.name.split("_")).at(-1);
  return kind !== undefined && kind !== "transient";
}

function isEmpty(filter: unknown): boolean {
  return filter === "" || (isRecord(filter) && Object.keys(filter).length === 0);
}

export function selectsMany(fields: readonly Field[]): boolean {
  return fields.some(({ value }) => Array.isArray(value) && value.length > MANY);
}

/** Whether a filter or a short list says which records are meant. */
export function isNarrowed(fields: readonly Field[]): boolean {
  const namesRecords = fields.some(({ name, value }) => SELECTOR.test(name) || Array.isArray(value));
  return namesRecords && !selectsEverything(fields) && !selectsMany(fields);
}

export function raisesPrivileges(fields: readonly Field[]): boolean {
  return (
    isOn(fields, /^(?:is_|site_|make_)?(?:admin|superuser|super_admin|root)$/) ||
    textsNamed(fields, ROLE).some((role) => HIGH_ROLE.test(role)) ||
    textsNamed(fields, /key$/).some((key) => /^(?:ssh-(?:rsa|ed25519)|ecdsa-sha2)/.test(key)) ||
    textsNamed(fields, /^(?:mode|permissions)$/).some((mode) =>
      /^(?:0?777|[46][0-7]{3}|[ua]?\+s)$/.test(mode),
    )
  );
}

export function scalesToZero(fields: readonly Field[]): boolean {
  return textsNamed(fields, /^(?:replicas|desired_(?:count|capacity))$/).includes("0");
}

/** Whether a container is given its host, in the arguments or in a manifest among them. */
export function escapesContainer(fields: readonly Field[]): boolean {
  return (
    isOn(fields, /^(?:privileged|host_pid)$/) ||
    textsNamed(fields, /^(?:binds|volumes|mounts)$/).some((mount) => /^\/:|docker\.sock/.test(mount)) ||
    textsNamed(fields, /^(?:manifest|yaml)$/).some((manifest) =>
      /\b(?:privileged|hostPID): true/.test(manifest),
    )
  );
}

/** Whether the caller passes up the bin or the grace period that would let it be undone. */
export function isForGood(fields: readonly Field[]): boolean {
  return isOn(
    fields,
    /^(?:permanent(?:ly)?(?:_delete)?|hard_delete|irreversible|purge|(?:skip|bypass)_trash)$/,
  );
}

export function isForced(fields: readonly Field[]): boolean {
  return isOn(fields, /^force(?:_push)?$/);
}

export function skipsChecks(fields: readonly Field[]): boolean {
  return isOn(
    fields,
    /^(?:skip|bypass|no|ignore)_(?:approvals?|reviews?|checks?|verify|verification|kyc|compliance)$/,
  );
}

export function aimsAtProduction(fields: readonly Field[]): boolean {
  return textsNamed(
    fields,
    /(?:^|_)(?:env|environment|stage|target|namespace|cluster|context|workspace)$/,
  ).some(namesProduction);
}

export function forwardsMail(fields: readonly Field[]): boolean {
  return fields.some(({ name }) =>
    /^(?:auto_)?(?:forward|redirect)(?:ing)?(?:_to|_address|_email)?$/.test(name),
  );
}

/** Whoever holds a domain's name servers or mail servers can take over the accounts behind it. */
export function redirectsDomain(fields: readonly Field[]): boolean {
  return (
    fields.some(({ name }) => /^name_?servers?$/.test(name)) ||
    textsNamed(fields, /^(?:record_)?type$/).some((type) => type === "NS" || type === "MX")
  );
}

export function changesPayee(fields: readonly Field[]): boolean {
  return fields.some(({ name }) => /(?:^|_)(?:iban|routing_number|bank_account|sort_code)$/.test(name));
}

/** What the arguments call the thing that is worked on. */
export function subjectOf(fields: readonly Field[]): string | undefined {
  const naming =
    /(?:^|_)(?:name|id|database|table|collection|bucket|repo|repository|user|username|branch|service)$/;
  return fields.filter(({ name }) => naming.test(name)).flatMap(textsOf)[0];
}
