import { type Field, textsNamed } from "../fields/fields.ts";
import { isOff, isOn } from "./options.ts";

const AUDIENCE =
  /(?:^|_)(?:visibility|privacy|acl|access|audience|sharing|scope|type|level|principal|members?|with|permissions?|cidr|cidr_ip|cidr_blocks?|source_ranges?)$/;
const EVERYONE =
  /^(?:public(?:[-_]read(?:[-_]write)?)?|anyone(?:[_ ]?with[_ ]?(?:the[_ ])?link)?|anonymous|everyone|all_?users|0\.0\.0\.0\/0|::\/0)$/i;
const PROTECTION = new RegExp(
  `(?:^|_)(?:${[
    "mfa|2fa|two_factor|two_step|sso|captcha|authentication|kyc",
    "audit|logging|monitoring|fraud|moderation|(?:secret|virus|malware|vulnerability)_scan(?:ning)?",
    "encryption|firewall|waf|protection|antivirus|dnssec|rate_limit(?:ing)?|row_level_security|block_public",
    "backups?|versioning|legal_hold|(?:transfer|registrar|object)_lock",
    "(?:verify|enforce|require)_(?:ssl|tls|https|auth|password|signatures?|approvals?|reviews?|admins)",
    "(?:auth|password|approval|review)_required",
  ].join("|")})(?:_|$)`,
);
const LOOSENING = /^allow_(?:force_push(?:es)?|deletions|insecure|unsigned|unauthenticated|unverified)$/;
const NEGATED = /disable|skip|bypass/;

export function opensToAll(fields: readonly Field[]): boolean {
  return (
    isOn(
      fields,
      /^(?:is_|make_|allow_)?public(?:ly_accessible|_access)?$|^(?:allow_anonymous|anonymous_access)$/,
    ) ||
    textsNamed(fields, AUDIENCE).some((audience) => EVERYONE.test(audience)) ||
    textsNamed(fields, /^(?:principal|allow(?:ed)?_origins?)$/).includes("*") ||
    textsNamed(fields, /^source$/).includes("0.0.0.0/0")
  );
}

export function dropsPrivacy(fields: readonly Field[]): boolean {
  return isOff(fields, /^(?:is_)?private$/);
}

/** Whether the thing that the call is about is switched off, or its limit lifted. */
export function turnsOff(fields: readonly Field[]): boolean {
  return (
    isOff(fields, /^(?:is_)?(?:enabled?|enforced|locked|required|active|state|status|value|mode|days)$/) ||
    textsNamed(fields, /(?:^|_)limit$/).some((limit) => /^(?:unlimited|none|-1)$/i.test(limit))
  );
}

export function turnsOffProtection(fields: readonly Field[]): boolean {
  const settings = fields.filter(({ name }) => PROTECTION.test(name));
  const namesOne = textsNamed(fields, /^(?:setting|feature|key|name)$/).some((name) => PROTECTION.test(name));
  const plain = settings.filter(({ name }) => !NEGATED.test(name));
  return (
    isOff(plain, /./) || isOn(settings, NEGATED) || isOn(fields, LOOSENING) || (namesOne && turnsOff(fields))
  );
}
