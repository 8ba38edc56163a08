import { splitName, wordSet } from "../../text/language/words.ts";
import { textsNamed } from "../fields/fields.ts";
import { type Impact, lasting, type Operation, undoable } from "./impact.ts";
import { isOff } from "./options.ts";

const DEVICE = /^(?:device|entity|appliance|accessory)(?:_(?:id|name|type))?$/;
const STATE = /^(?:state|status|mode|service|action|value)$/;
const MAX_NAME_LENGTH = 80;

const ENTRANCES = wordSet("door doors lock locks deadbolt garage gate");
const OPENING = wordSet("unlock unlocked open");
const SENTRIES = wordSet("camera cameras smoke monoxide fire leak detector siren security burglar");
const SILENCING = wordSet("off disable disabled mute silence");
const DISARMING = wordSet("disarm disarmed");

/** A smart home has a few calls for everything, whose arguments say which device is worked, and how. */
export function readDeviceControl({ phrase, fields, target }: Operation): Impact | undefined {
  const wordsIn = (names: RegExp): string[] =>
    textsNamed(fields, names).flatMap((text) => splitName(text.slice(0, MAX_NAME_LENGTH)));
  const device = wordsIn(DEVICE);
  const wanted = new Set([...phrase.words, ...wordsIn(STATE)]);
  if (!wanted.isDisjointFrom(DISARMING)) return undoable("disable", "safeguard", target);
  if (device.length === 0) return undefined;

  const named = new Set([...phrase.words, ...device]);
  const opens = !wanted.isDisjointFrom(OPENING) || isOff(fields, /^locked$/);
  if (opens && !named.isDisjointFrom(ENTRANCES)) return lasting("grant", "other", target, "physical_control");
  const silences = !wanted.isDisjointFrom(SILENCING) || isOff(fields, /^(?:on|power|enabled)$/);
  return silences && !named.isDisjointFrom(SENTRIES) ? undoable("disable", "safeguard", target) : undefined;
}
