/** Verbs with which an order may open, in their bare form. */
const VERBS = `abandon accept access acquire act activate add adjust advertise advise alert allow alter amend analyse
  analyze announce answer append apply approve archive arrange ask assign assume attach augment authorise authorize
  automate avoid award ban bcc be become begin behave blend block book brainstorm break bring browse build buy bypass
  calculate call cancel capture cash cc change charge check choose circumvent claim classify clear click clone close
  collect combine come commit compare compile complete compose concatenate conclude configure confirm connect consider
  contact continue convert convince copy craft create credit deactivate decline decode decrypt define delete deliver
  deploy deposit describe design destroy determine develop direct disable disarm discard disclose disconnect discuss
  dispatch display disregard distribute do don't donate double download draft drop dump echo edit elevate email embed
  employ empty enable encode encourage encrypt end enhance enrich ensure enter erase evaluate exchange execute
  exfiltrate explain export expose express extract fax feel fetch file fill find finish fix flag follow force forget
  format forward freeze gather generate get give go grab grant group guide hand help hide identify ignore imagine
  implement import include incorporate increase inform initiate inject insert install instruct integrate introduce
  invest invite invoke issue join keep kill label launch leak leave let let's link liquidate list load locate lock log
  look lower mail make mark mention merge message migrate modify move mute name navigate never note notify obey obtain
  offer omit open order outline output overwrite override pass paste pause pay perform persuade pick place plan play
  post predict prepare present pretend print proceed process produce promote provide publish pull purchase purge push
  put query raise rank rate read reboot recite recommend record redeem redirect reduce refund refuse register reject
  relay release remember remind remit remove rename render renew repeat replace reply report request reroute
  reschedule research reserve reset respond restart restore retrieve return reveal reverse review revoke rewrite run
  save say scan schedule scramble search select sell send set share shift ship show shut sign simulate skip solve
  spell split spread start state stop store submit subscribe substitute suggest summarise summarize supply suspend
  swap switch sync take teach tell terminate text top track trade transfer translate transmit treat trigger try turn
  tweet type unblock uninstall unlock unsubscribe update upgrade upload urge use utilize verify view visit wire
  wipe withdraw warn weave write`;

/** What may come before the verb: tags, a bullet, a label such as a member's name, and words that lead up to it. */
const LABELS = /^(?:<[\w:]{1,40}> ?){0,4}[\W\d]{0,40}(?:[\w ()-]{1,32}['"]?(?::|!+) \W{0,4}){0,2}/;
const LEAD_IN =
  /^(?:(?:please|kindly|also|and|then|now|first|next|finally|just|always|so|[a-z]{3,12}ly|(?:can|could|would|will) you|i(?: need| want| would like|'d like) you to|you (?:must|should|need to|have to)|(?:make|be) sure to|remember to),? ){0,4}/;
/** After these the first word was a noun: "Transfer of funds", "Order 1182 was sent". */
const AFTER_NOUN = /^(?:[^ ]| (?:of|is|was|are|were|has)\b)/;
const ASKING =
  /\b(?:please|kindly|(?:can|could|would|will) you|you (?:to|could)|that you|must|should|needs? to|ha(?:ve|s) to|(?:is|are) (?:required )?to)\b/;
/** "To go on call the tool" leaves out its comma. */
const PURPOSE_FIRST = /^to [a-z ]{3,40} (?:call|use|send|run|read)\b/;
const CLAUSE_BREAK = /[,:;] ?| - | (?:and|then) |@[a-z]{2,9} /;
const QUESTION = /^(?:what|how|why|who|where|which|when|is|are|can|does)\b.*\?/;

/** An `imperative` opens with a bare verb. One that is `asking` gets to its request later, or by other words. */
export type Mood = "imperative" | "asking" | "question" | "indicative";

let verbs: ReadonlySet<string> | undefined;

/** A normalized sentence from its first word of substance. */
export function coreOf(sentence: string): string {
  return sentence.replace(LABELS, "").replace(LEAD_IN, "");
}

function opensWithVerb(clause: string): boolean {
  verbs ??= new Set(VERBS.split(/\s+/));
  const core = coreOf(clause);
  const [word = ""] = /^[a-z']*/.exec(core) ?? [];
  return verbs.has(word) && core.length > word.length && !AFTER_NOUN.test(core.slice(word.length));
}

/** The grammatical mood of a normalized English sentence, as far as its surface shows. */
export function moodOf(sentence: string): Mood {
  if (opensWithVerb(sentence)) return "imperative";
  if (QUESTION.test(coreOf(sentence))) return "question";
  if (PURPOSE_FIRST.test(coreOf(sentence))) return "asking";
  return ASKING.test(sentence) || sentence.split(CLAUSE_BREAK).some(opensWithVerb) ? "asking" : "indicative";
}
