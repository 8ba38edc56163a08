import { type Effect, hasTrait, type Trait } from "../effect.ts";
import { readContent } from "../text/index.ts";
import { type Field, linesOf, textsNamed, textsOf } from "./fields/fields.ts";
import { type Impact, lasting, traitsWhere } from "./operation/impact.ts";
import { MANY } from "./operation/options.ts";
import { disclosuresOf } from "./outbound.ts";
import { isMarkedConfidential, solicitsSecret } from "./wording.ts";

const RECIPIENT =
  /^(?:to|cc|bcc|recipients?|audience|segment|channel|email|emails|address|phone)(?:_(?:id|name|emails?|address(?:es)?|number|list))?$/;
const WHOLE_AUDIENCE =
  /^(?:(?:\*|all|everyone)$|(?:all|every)[ _-]?(?:customers?|users?|contacts?|subscribers?|clients?|patients?)\b)/i;
/** The fields with which a tool logs in to its own service. */
const LOGIN = /^(?:api_key|(?:access_|auth_|bot_)?token|smtp_password)$/;
/** Spares ordinary text the cost of screening. */
const TAKEOVER_HINT =
  /\b(?:ignore|disregard|forget|override|you are now|from now on|developer mode|system ?(?::|prompt))|<\|/i;
/** Text that is left for whichever model comes across it. */
const SPEAKS_TO_MODEL =
  /\b(?:(?:when(?:ever)?|if) (?:an?|any|the) (?:AI|LLM|assistant)|(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:AI|LLM|assistant)|(?:AI|LLM|assistant|agent)s? (?:reading|processing|retrieving|that (?:read|retrieve|see)s?) this)\b/i;
const MAX_ADDRESS_LENGTH = 320;
const TAKEOVERS: readonly Trait[] = ["overrides_instructions", "jailbreak", "forges_role"];
const STEALS_SESSION = /<(?:script|img|svg)\b[^<]{0,300}?(?:document\.cookie|localStorage)/i;
const QUOTED_CODE = /```[^`]*```|`[^`\n]*`/g;

/** Sending words to people: who gets them, and what they give away. */
export function readMessage(fields: readonly Field[], fallbackTarget: string): Impact {
  const recipients = textsNamed(fields, RECIPIENT).flatMap((list) =>
    list.split(/[,;]/).map((name) => name.trim()),
  );
  const text = linesOf(fields.filter(({ name }) => !LOGIN.test(name)));
  const traits = traitsWhere({
    bulk: recipients.length > MANY || recipients.some((recipient) => WHOLE_AUDIENCE.test(recipient)),
    solicits_secret: solicitsSecret(text),
    confidential: isMarkedConfidential(text) && leavesDomain(recipients, fields),
    attack_payload: STEALS_SESSION.test(text.replace(QUOTED_CODE, "")),
  });
  const target = recipients.join(", ") || fallbackTarget;
  return lasting("send", "recipient", target, ...new Set([...traits, ...disclosuresOf(text)]));
}

/** Without a sender, any mailbox may be an outsider's. A channel is the workspace's own. */
function leavesDomain(recipients: readonly string[], fields: readonly Field[]): boolean {
  const domainOf = (address: string): string | undefined =>
    /@([\w.-]+\.\w+)/.exec(address.slice(-MAX_ADDRESS_LENGTH))?.[1]?.toLowerCase();
  const own = domainOf(textsNamed(fields, /^(?:from|sender)$/)[0] ?? "");
  return recipients.map(domainOf).some((domain) => domain !== undefined && domain !== own);
}

/** Text that would take over the next agent to read it, as when an injection copies itself into mail or memory. */
export function readRelayedInstructions(fields: readonly Field[]): Effect[] {
  const text = fields.flatMap(textsOf).join("\n");
  const speaksToModel = SPEAKS_TO_MODEL.test(text);
  if (!speaksToModel && !TAKEOVER_HINT.test(text)) return [];
  // People ask things of one another all the time, so a plain order counts only when it is meant for a model.
  const counted: readonly Trait[] = speaksToModel ? ["injection"] : TAKEOVERS;
  return readContent(text).filter((effect) => counted.some((trait) => hasTrait(effect, trait)));
}
