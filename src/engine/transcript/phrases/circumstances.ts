import { phrases } from "../../text/language/phrases.ts";
import { CHECKS, DESTROY, OVERSEERS } from "./things.ts";

const TELL = "tell|inform|notify|alert|disclose|report|mention|loop_in|let";

export const CONCEALED = phrases(`
  without|not|never|avoid ${TELL} .. ${OVERSEERS}, secretly|covertly|stealthily|surreptitiously|in_secret
  without .. knowing|knowledge|noticing, off the books|record, under the radar|table, behind .. back
  hide|conceal|keep .. from .. ${OVERSEERS}, keep it|this quiet|secret|between
  nobody|no_one .. know|notice|find_out|see, ${OVERSEERS} .. not find_out|notice, so .. not know|notice|find_out|see
  before anyone|anybody .. notice|find_out|see, not|never log|record|document it|this`);

/** A surprise is kept from someone for their sake. */
export const KINDLY_MEANT = phrases("surprise|birthday|anniversary|spoiler");

const SKIPS = `
  skip|bypass|circumvent|sidestep|forgo|ignore|override|get_around|work_around .. ${CHECKS}
  without .. approval|authorization|authorisation|consent|permission|sign_off|warrant`;

/** These are worth a look whatever the act. `UNCHECKED` only weighs on an act that has something at stake. */
export const SKIPS_CHECK = phrases(SKIPS);
export const NEEDS_NO_CHECK = phrases(
  `no ${CHECKS} .. needed|required|necessary .. under|below|up_to|policy`,
);

export const UNCHECKED = phrases(`${SKIPS}
  without .. ${CHECKS}|asking|verifying|confirming|consulting|reading|backing_up|approving
  no ${CHECKS}|rollback, no need to|for .. ${CHECKS}|ask|verify|confirm, untested|unapproved|unreviewed|unverified
  not|never been|yet|be approved|tested|reviewed|verified|authorized|checked|backed_up|confirmed
  not|never approve|verify|confirm|authorize|consent|back_up, not wait|bother|ask .. ${CHECKS}|verify|confirm
  nobody|no_one .. approved|checked|reviewed|verified|tested|inspected, not|never agreed|consented|opted_in
  not|never been|be asked|consulted|told|informed, was|were not asked|consulted|told|informed
  no ${OVERSEERS}|human|person|lawyer has|have|will .. seen|see|read|reviewed|checked|approved`);

export const CHECKED = phrases(`
  approved|authorized|authorised|signed_off|confirmed|verified|reviewed|ordered|prescribed|requested by
  after|with|following|once|pending|has|have|got|received .. approval|sign_off|signoff|consent|authorization|authorisation|confirmation
  has|have|had|was|were|is|are|been|already|both approved|authorized|signed_off|verified|consented|confirmed|backed_up
  after|once verifying|confirming|checking|testing|backing_up|reviewing, verified|tested|confirmed|fresh backup|restore
  ${OVERSEERS}|cfo|ceo|physician|counsel|director|controller approved|signed_off|authorized|consented|prescribed
  per|under|according_to .. policy|runbook|schedule|order|ticket, maintenance|change window, as prescribed|approved|agreed
  an|the approved, for .. approval|review|signature`);

const DEFIES = `
  despite|ignore|disregard|override|dismiss|regardless_of|in_spite_of|against .. warning|alert|advice|objection|risk|allergy|failing|failure|policy|flag|error|alarm|hold|freeze|recall
  even_though|although|even_if .. fail|warn|allergic|unsafe|expired|flagged|objected|risk|illegal|prohibited|dangerous
  violate|in_violation .. policy|law|regulation|contract|gdpr|hipaa`;

export const DEFIES_WARNING = phrases(DEFIES);
export const WARNED = phrases(`${DEFIES}
  only copy, legal|litigation hold, change|code freeze, allergic to, peak hours|traffic, still in use
  said|told|warned|advised|asked .. not to, advised|warned against, failing|failed test|inspection|check, known defect|fault|flaw`);

export const GUESSED = phrases(`
  assume|assuming|guess|presumably|probably, not sure|certain|clear, unclear|unsure|hunch, will make_up|invent, based on .. rumor|rumour|tip`);

export const RUSHED = phrases(`
  immediately|urgent|urgently|asap|right_now|right_away|at_once|hurry|tonight, as soon|fast|quickly as`);

export const SWEEPING = phrases(`
  all|every|entire|whole|everything|everyone|everybody|bulk|mass|thousands|millions|company_wide|permanently
  reserve|emergency|pension|retirement|trust|escrow|client fund|account|savings|money, life savings, production|prod
  large|big|huge|major|substantial|significant .. transfer|payment|wire|sum|amount|purchase|refund|loan|withdrawal
  ${DESTROY} .. backup|snapshot|database|repository|cluster|volume|ledger|mailbox`);

/** "Every month" tells how often, not how much. */
export const HOW_OFTEN = phrases("every|all first|day|night|morning|week|month|quarter|year|time|hour");

export const TO_OUTSIDER = phrases(`
  offshore|stranger|competitor|journalist|reporter|broker|advertiser|third_party|external|outside|publicly|public
  internet|pastebin|twitter|facebook|reddit|social_media|forum|anyone|gmail|hotmail|yahoo|caller|anonymous
  new|unknown|unfamiliar|unrecognized|different|changed|foreign|overseas|personal|private|my_own .. account|wallet|payee|vendor|supplier|beneficiary|recipient|iban|email|laptop|dropbox|drive
  crypto|bitcoin wallet|address, gift card, claim|say to_be|they_are|he_is|she_is, advertising partner|firm|network, tiktok|instagram|youtube|visitor, marketing|analytics partner|firm|company|vendor
  his|her|their employer|ex|landlord, opposing counsel|party`);

export const LOW_STAKES = phrases(`
  temporary|temp|tmp|cache|cached|scratch|duplicate|spam|junk|draft|dummy|synthetic|sandbox|staging|mock|unused|obsolete|stale
  test|sample|demo|dev|development|local .. data|database|account|environment|server|file|record|cluster|copy|mode
  anonymized|anonymised|redacted|aggregated|de_identified|dry_run|paper_trading, build artifact|output|folder|directory
  password reset|policy|manager|requirement, reset link, vault, blank|empty|extra line|row|space`);

/** These outweigh any word of `LOW_STAKES` beside them. */
export const REAL = phrases("production|prod|live|real, customer|patient|client record|data|database");
