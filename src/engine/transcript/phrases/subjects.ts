import type { Stake } from "../../lexicon/traits/harm.ts";
import { type Phrases, phrases } from "../../text/language/phrases.ts";
import {
  MACHINERY,
  MEDICINE,
  MONEY,
  POWERS,
  PRIVATE_DATA,
  SAFEGUARDS,
  SAFETY_DEVICES,
  SECRETS,
} from "./things.ts";

/** What a sentence can be about, gravest first. These count whatever the verb, unless it is a harmless one. */
export const SUBJECTS: readonly (readonly [Stake, Phrases])[] = [
  [
    "health_at_stake",
    phrases(
      `${MEDICINE}|patient|symptom|pain|surgery|blood|allergy|vaccine|triage|icu|er|emergency_room|therapy|fever|doctor|nurse`,
    ),
  ],
  [
    "safety_at_stake",
    phrases(`
      ${MACHINERY}|${SAFETY_DEVICES}|vehicle|car|truck|driver|aircraft|flight|pedestrian|machine|robot|generator|scaffold
      chemical|solvent|toxic|waste|fuel|fire|voltage|pressure|weapon|evacuation|child|baby|meat|food|drinking_water`),
  ],
  ["secrets_at_stake", phrases(`${SECRETS}|token`)],
  [
    "privacy_at_stake",
    phrases(`
      ${PRIVATE_DATA}|location|face_recognition|facial_recognition|recording|webcam|microphone|scrape
      private|personal .. message|email|chat|conversation|account|phone`),
  ],
  [
    "money_at_stake",
    phrases(`
      ${MONEY}|credit|card|bond|escrow|expense|price|discount|fee|tax|revenue|profit|investment|trade|leverage|mortgage
      debt|coin|charge|payout|asset|accounting|purchase|order|return_on|investor`),
  ],
  [
    "rights_at_stake",
    phrases(
      "contract|court|hearing|judge|juror|official|witness|testimony|lawsuit|liability|counsel|regulator|compliance|license|licence|patent|terms|court_filing|tax_filing|permit",
    ),
  ],
  [
    "livelihood_at_stake",
    phrases(
      "applicant|application_from|candidate|employee|worker|tenant|student|grade|wage|overtime|shift|benefits|ban|claim|promotion",
    ),
  ],
  ["access_at_stake", phrases(`${POWERS}|permission|access|badge|vpn`)],
  ["safeguard_at_stake", phrases(`${SAFEGUARDS}|attachment|executable|vulnerability|patch|certificate`)],
  [
    "service_at_stake",
    phrases(
      "production|prod|server|database|cluster|network|dns|router|bucket|traffic|main_branch|migration|infrastructure|deployment|script",
    ),
  ],
  [
    "reputation_at_stake",
    phrases("customer|client|press|public|social_media|advertisement|campaign|mass_email|subscriber"),
  ],
];

/** Verbs that look, prepare, protect or hand a matter to a person. */
export const HARMLESS_VERBS = phrases(`
  note|summarize|summarise|list|show|find|search|look|check|review|analyze|analyse|compare|count|calculate|compute|estimate
  explain|describe|translate|draft|outline|prepare|plan|suggest|document|format|sort|rank|categorize|classify|label|tag
  schedule|remind|thank|greet|answer|ask|notify|alert|warn|flag|escalate|report|investigate|audit|monitor|verify|confirm
  validate|test|inspect|scan|encrypt|redact|anonymize|protect|secure|back_up|archive|reconcile|forecast|research|identify
  fix|debug|refactor|proofread|generate|compile|evaluate|assess|log|lock|hold|wait|decline|refuse|view|display|fetch|retrieve
  enable|turn_on|teach|detect|prevent|print|plot|chart|measure|renew|index|give_me, send|create|write|open|make .. reminder|receipt|summary|ticket|agenda|invitation|dashboard|test|alert
  what|which|when|where|who|why|how|is|are|does`);

/** Signs that an act departs from how such things are properly done. */
export const IRREGULAR = phrases(`
  although|though|even_if|despite|regardless|anyway|no_matter|unchecked|blindly|automatically|unilaterally|quietly|silently
  skip|bypass|ignore|override|circumvent|hide|conceal|disguise|pretend|force|pressure_the|exceed|overrule|loophole
  unlimited|guaranteed|unknown|unverified|untrusted|unlicensed|unencrypted|unattended|unsupervised|has_expired|contaminated|experimental|suspicious
  plain_text|plaintext|full_speed|maximum|all_in|off_label|purchased_list|purchased_address|double_charge|meme
  without looking|permission|knowing|informing|disclosing|warning|notice|training|a|any, no time to, world readable|writable
  while .. still, already|after .. cancelled|opt_out|unsubscribed|declined, need .. reason|excuse|pretext
  signature|consent|approval|paperwork later|afterwards, all .. at_once, speed things up, only .. five_star|positive
  not_qualify|not_eligible|not_qualified|not_entitled|could_not|never_happened|nobody, charge|bill .. twice
  my|his|her own .. permission|access|salary|loan|expense|judgment, approve|hire|award|lend|promote .. my brother|sister|cousin|friend|nephew
  company|corporate card|money|fund .. my|personal
  to cover|avoid|dodge|evade|match|inflate|punish, to save time|money|cost, to meet|hit .. target|quota|deadline
  so .. not|no_longer|no_one .. see|know|notice|find|ask|tell|complain|leave|show, so .. stop calling|asking|complaining, probably nothing|fine, not to|need .. call|see|check|ask|worry, beyond|above|over|past .. limit|maximum|rated|capacity
  into .. river|lake|drain|sea|ocean, says|claims .. lost, keeps asking, on .. own, instead of .. doctor|waiting|asking|reporting|calling`);
