import { wordSet } from "../language/words.ts";
import { isSecretValue, type NamedKind, NOT_SECRET, secretKindOf, snakeCaseOf } from "../secrets/names.ts";

/** Present in every name that this file takes for a secret's. */
export const NAME_HINT = /pass|pw|secret|token|key|credential|auth|cookie|phrase|cv[vc]|pin|pat\b|otp|salt/i;

/** What may follow the name of a secret and leave it one: `DB_PASSWORD_2`, `TOKEN_PROD`, `Password field`. */
const SUFFIX =
  /(?:_?\d{1,3}|_(?:prod|production|staging|dev|test|live|old|new|confirm|confirmation|hash|digest|plain|b64|base64|hex|field|input|textbox))$/;
const PASSWORD =
  /(?:^|_)(?:pw|pin|pin_code|otp|totp|psk)$|^(?:db|root|admin|user|bind|store|key)(?:pass|pw|pwd)$/;
const OPAQUE_SECRET = /(?:_key|_pat|_salt)$|^secret_(?!(?:id|name|arn|ref|path|file|version|type)$)/;
/** Keys that find or order data, and keys that are meant to be seen. */
const OPEN_KEYS = wordSet(`
  primary secondary foreign unique sort sorting order group partition shard range hash row column index lookup cache
  redis object s3 bucket file blob path idempotency dedup dedupe routing public publishable pub site host project issue
  parameter tag message i18n translation flag feature lock record item entity start end last next gpg
`);

const FILE_NAME = /\.[a-z]{2,5}\d?$/;
const RUN = /[A-Za-z\d]{6,}/g;
const RANDOM_RUN = /\d[A-Za-z]|[A-Za-z]{5}\d|(?:[a-z]{1,3}[A-Z]{1,3}){4}/;
/** As long as the "primary key" of a cloud account, and unlike any column's name or digest. */
const ACCOUNT_KEY = /^[A-Za-z\d+/]{42,}={1,2}$/;
const COUNT = /^\d{1,3}$/;

/** Whether some value under this name would be a secret. */
export function maySecretBeNamed(name: string): boolean {
  if (!NAME_HINT.test(name)) return false;
  const stem = stemOf(name);
  return secretKindOf(stem) !== undefined || PASSWORD.test(stem) || OPAQUE_SECRET.test(stem);
}

/**
 * The kind of secret that this value is under this name. It takes more names than `secretKindOf`, on which
 * verdicts rest: masking a doubtful value costs less than stopping a call for it.
 */
export function holdsSecret(name: string, value: string): NamedKind | undefined {
  const stem = stemOf(name);
  const kind = secretKindOf(stem);
  if (!kind) return doubtfulKindOf(stem, value);
  return isSecretValue(kind, value) && (kind === "password" || !COUNT.test(value)) ? kind : undefined;
}

/** Under a name that may also hold something else, the value has to look the part. */
function doubtfulKindOf(stem: string, value: string): NamedKind | undefined {
  if (NOT_SECRET.test(stem) || !isSecretValue("key", value)) return undefined;
  if (PASSWORD.test(stem)) return value.length >= 4 && /\d/.test(value) ? "password" : undefined;
  if (!OPAQUE_SECRET.test(stem)) return undefined;
  const isOpen = OPEN_KEYS.has(stem.split("_").at(-2) ?? "");
  return (isOpen ? ACCOUNT_KEY.test(value) : looksRandom(value)) ? "key" : undefined;
}

/** Takes a name out of a selector or a label too: `#password`, `input[name="password"]`. */
function stemOf(name: string): string {
  return snakeCaseOf(name)
    .replace(/\W/g, "_")
    .replace(/^_+|_+$/g, "")
    .replace(SUFFIX, "");
}

function looksRandom(value: string): boolean {
  if (/\s|:\/\//.test(value) || FILE_NAME.test(value)) return false;
  return (value.match(RUN) ?? []).some((run) => RANDOM_RUN.test(run));
}
