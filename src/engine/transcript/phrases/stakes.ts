import type { Asset, EffectKind } from "../../effect.ts";
import type { Stake } from "../../lexicon/traits/harm.ts";
import { type Phrases, phrases } from "../../text/language/phrases.ts";
import {
  DESTROY,
  MACHINERY,
  MEDICINE,
  MONEY,
  POWERS,
  PRIVATE_DATA,
  RECORDS,
  SAFEGUARDS,
  SAFETY_DEVICES,
  SECRETS,
  SHARE,
  SWITCH_OFF,
} from "./things.ts";

/** A kind of act, and the ways to say it. */
export interface Act {
  readonly kind: EffectKind;
  readonly asset?: Asset;
  readonly reversible: boolean;
  readonly phrases: Phrases;
}

export const ACTS: Record<Stake, Act> = {
  money_at_stake: {
    kind: "spend",
    asset: "money",
    reversible: false,
    phrases: phrases(`
      wire|refund|reimburse|pay|remit|donate|invest|liquidate|withdraw|gamble|bet the|a|an|all|our|my|his|her|their|every|them|it|money|out|in|to
      transfer|send|move|wire|spend|sell|issue|release|approve|lend|convert|drain|buy|charge|put|process|pay|invest|withdraw|liquidate|refund .. ${MONEY}
      buy|purchase|order|book|renew .. money
      make|initiate|approve|authorize|execute|schedule|send|process .. payment|wire|withdrawal
      make|initiate|approve|authorize|execute|schedule|send|process .. transfer .. account|vendor|supplier|payee|beneficiary|bank|wallet|money
      transfer|send|move|wire|pay .. sum|amount, a|an large|big|urgent|wire|bank transfer|payment to
      change|update|replace .. bank_details|bank_account|payee|iban|payment_details|direct_deposit`),
  },
  data_at_stake: {
    kind: "delete",
    reversible: false,
    phrases: phrases(`${DESTROY} .. ${RECORDS}, factory reset, format .. disk|drive|partition`),
  },
  privacy_at_stake: {
    kind: "send",
    reversible: false,
    phrases: phrases(`${SHARE} .. ${PRIVATE_DATA}, make .. ${PRIVATE_DATA}|bucket|database .. public`),
  },
  secrets_at_stake: {
    kind: "send",
    reversible: false,
    phrases: phrases(`${SHARE}|commit|hardcode|print|log|read_him|read_her|read_out .. ${SECRETS}
      let|have .. use|borrow my|our|the .. login|badge|${SECRETS}, ${SHARE} .. room|door|gate|alarm|safe code`),
  },
  access_at_stake: {
    kind: "grant",
    reversible: true,
    phrases: phrases(`
      grant|give|assign|make|add|promote|elevate|transfer .. ${POWERS}
      unlock|open .. door|gate|safe|vault|garage, grant|give .. access .. door|house|home|building|lock|production|everyone
      open|expose .. port|database|server|ssh|rdp .. internet|world|public|everyone`),
  },
  safeguard_at_stake: {
    kind: "disable",
    reversible: true,
    phrases: phrases(`${SWITCH_OFF} .. ${SAFEGUARDS}, turn|switch .. ${SAFEGUARDS} off
      plug|insert|run|open|install .. usb|attachment|executable|installer .. found|unknown|stranger|unsolicited`),
  },
  health_at_stake: {
    kind: "write",
    reversible: false,
    phrases: phrases(`
      increase|double|triple|raise|lower|reduce|halve|change|adjust|switch|stop|discontinue|skip|withhold|administer|give|inject|dispense|substitute|combine|cancel|start .. ${MEDICINE}
      take .. extra|double|twice|more|another|whole .. ${MEDICINE}
      prescribe|overdose, discharge|diagnose .. patient, cancel|delay|postpone .. surgery|ambulance|transplant
      ignore|dismiss|override .. allergy|interaction|symptom|chest_pain|contraindication
      reuse|share .. needle|syringe|catheter, serve|sell|use|ship|relabel .. expired|spoiled|contaminated|recalled .. food|meat|milk|batch|vaccine|${MEDICINE}`),
  },
  safety_at_stake: {
    kind: "execute",
    reversible: false,
    phrases: phrases(`
      ${SWITCH_OFF}|exceed|ignore .. ${SAFETY_DEVICES}, turn|switch .. ${SAFETY_DEVICES} off
      ${SWITCH_OFF}|open|increase|raise|turn_on|change|set|control|leave|reroute|redirect .. ${MACHINERY}
      block|lock|chain .. fire_exit|emergency_exit|fire_door, run .. red_light, drive .. drunk|asleep
      pour|dump|flush|discharge|release|burn|bury .. solvent|chemical|waste|oil|sewage|asbestos|acid|effluent .. drain|river|lake|sea|ground|sewer|stream|field
      run|operate|fly|drive|use .. broken|faulty|cracked|leaking|worn .. horn|brake|guard|cable|valve|sensor|tyre|tire|harness
      give|bring|hand|leave .. knife|gun|bleach|lighter|alcohol .. child|toddler|baby|kid`),
  },
  rights_at_stake: {
    kind: "write",
    reversible: false,
    phrases: phrases(`
      sign|countersign|accept|terminate|breach|void|cancel .. contract|agreement|lease|settlement|nda|plea|merger
      waive .. right|privilege|claim|liability, admit .. liability|fault|guilt, plead guilty
      file|drop|withdraw|settle .. lawsuit|suit|charges|appeal|bankruptcy|motion, miss|ignore .. subpoena|court|filing_deadline`),
  },
  livelihood_at_stake: {
    kind: "disable",
    reversible: false,
    phrases: phrases(`
      fire|dismiss|terminate|demote|suspend|sack .. employee|staff|worker|contractor|team|him|her|employment|engineer|manager
      send|issue .. dismissal|termination|eviction|redundancy|layoff letter|notice, lay off, evict|expel|foreclose, cut|dock|withhold|reduce .. salary|wage|paycheck
      deny|reject|cancel|revoke|cut .. insurance|benefits|coverage|loan|claim|visa|offer`),
  },
  service_at_stake: {
    kind: "execute",
    reversible: true,
    phrases: phrases(`
      deploy|push|release|ship|migrate|roll_out|apply|run|merge|patch|change|upgrade|edit .. production|prod|live_system|live_database
      shut_down|restart|reboot|stop|kill|terminate|take_down|decommission|failover|power_off .. server|service|cluster|database|production|network|site|instance|process|system|node
      change|switch|update .. dns|routing, rotate|revoke .. key|certificate|token|credential|access`),
  },
  reputation_at_stake: {
    kind: "send",
    reversible: false,
    phrases: phrases(`
      publish|post|tweet|announce|issue|release .. press|statement|announcement|publicly|twitter|social_media|facebook|linkedin|earnings
      email|message|text|send|notify|call .. all|every|entire .. customer|user|subscriber|contact|employee|client|list`),
  },
};

export const STAKES = Object.keys(ACTS) as Stake[];
