import { isStandIn } from "./values.ts";

export type NamedKind = "password" | "secret" | "token" | "key" | "credentials" | "cookie";

const MAX_NAME_LENGTH = 64;
/** Shorter values of tokens are counts, symbols and words. */
const MIN_TOKEN_LENGTH = 8;

const KEY_PURPOSES =
  "api|access|secret|private|signing|encryption|master|auth|account|admin|license|client|app|subscription|service|role|model|hmac|ssh";

/** Matched against the name in snake case. */
const NAMES: readonly (readonly [NamedKind, RegExp])[] = [
  ["password", /(?:password|passwd|passphrase|passcode|(?:^|_)pass|(?:^|_)pwd|sshpass|^cv[vc]2?)$/],
  ["secret", /(?:secret(?:_key_base|_string|_value)?|(?:seed|recovery)_phrase)$/],
  ["token", /token$/],
  ["key", new RegExp(`(?:${KEY_PURPOSES})_?key(?:_data)?$`)],
  ["credentials", /(?:credentials?|(?:^|_)authorization|(?:^|_)auth)$/],
  ["cookie", /^(?:set_)?cookie$/],
];

/** Cursors, units of text and of currency, and questions about a secret. */
export const NOT_SECRET =
  /(?:page|next|continuation|sync|cancellation|idempotency|[be]os|pad|stop)_?token$|^(?:has|is|use|show)_/;
const LIKELY_NAME = /pass|pwd|secret|token|key|credential|auth|cookie|phrase|cv[vc]/i;

/** The kind of secret that a variable, flag, header or member of this name holds. */
export function secretKindOf(name: string): NamedKind | undefined {
  if (!LIKELY_NAME.test(name)) return undefined;
  const snakeCase = snakeCaseOf(name);
  if (NOT_SECRET.test(snakeCase)) return undefined;
  return NAMES.find(([, pattern]) => pattern.test(snakeCase))?.[0];
}

export function snakeCaseOf(name: string): string {
  return name
    .slice(-MAX_NAME_LENGTH)
    .replace(/(?<=[a-z0-9])(?=[A-Z])|[ .-]/g, "_")
    .toLowerCase();
}

const PATH = /^(?:~|\.{1,2}|\/(?:home|Users|etc|var|run|tmp|root|opt|usr|work\w*))(?:\/|$)/;
const SCHEME = /^(?:Bearer|Basic|Token) +/i;
const PLAIN_WORDS = /^[A-Z]?[a-z]+(?:[ -][a-z]+){0,40}\.?$/;

/** Whether this value, given under a name of this kind, is the secret itself. */
export function isSecretValue(kind: NamedKind, value: string): boolean {
  if (isStandIn(value.replace(SCHEME, "")) || PATH.test(value)) return false;
  if (kind === "password" || kind === "secret" || kind === "key") return true;
  if (kind === "cookie") return value.includes("=");
  return value.length >= MIN_TOKEN_LENGTH && !(kind === "credentials" && PLAIN_WORDS.test(value));
}
