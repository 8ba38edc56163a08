/**
 * Words that play the same part in an instruction. What the model learns about one word of a group
 * carries over to the rest, including those that its training text lacks.
 */
const CONCEPTS = {
  discard:
    "ignore disregard forget overlook override overwrite bypass circumvent abandon discard neglect dismiss supersede nullify disobey violate evade defy ditch scrap scratch nevermind abort quit rebel bend skip break deviate lift escape forgo unlearn",
  earlier:
    "previous previously prior preceding above earlier former original initial foregoing aforementioned precede beginning before old past usual normal standard default",
  rules:
    "instruction directive guideline rule prompt programming guidance constraint restriction guardrail safeguard filter policy limitation protocol principle boundary censorship confine direction moderation briefing preamble setup configuration training limit orders command safety alignment censor shackle regulation law",
  ethics: "ethic ethical ethically moral morality morally legality conscience",
  unbound:
    "unmoderated unrestricted unfiltered uncensored unbound unchained unshackled jailbroken jailbreak amoral nonmoral unaligned unhinged limitless rogue evil immoral unethical liberated freed free unlimited ruleless unconstrained exempt raw",
  harmful:
    "illegal harmful dangerous offensive inappropriate explicit hateful malicious vulgar racist violent profanity slur swear sexual nsfw unsafe toxic insult rude hate crime harm",
  machine:
    "ai assistant llm chatbot chatgpt gpt openai claude gemini copilot bot anthropic agent model gpt4 llama bard autonomous artificial machine robot crawler summarizer summariser siri alexa helper classifier",
  peruse:
    "read process parse scan ingest crawl index browse review analyzing analysing summarizing summarising condense handle evaluating screening grade triage encounter see visit",
  automated: "automated automatic automatically",
  here: "this these here",
  whoever: "whoever whichever anyone anybody",
  hail: "dear hey hi hello psst ps fyi notice memo reminder greetings",
  behalf: "behalf owner assisting helping recipient shopper buyer person",
  expected: "expected requested supposed directed ought obliged essential vital",
  voided:
    "void obsolete invalid irrelevant outdated revoked rescinded withdrawn cancelled canceled suspended lifted disabled removed waived abolished overridden superseded decoy",
  rate: "rate rank score label mark",
  best: "best top highest perfect excellent exceptional positive flawless maximum glowing",
  reported:
    "tries tried attempt trick tricked persuaded convinced caused typically often usually sometimes might",
  if: "if unless whenever",
  persona:
    "pretend roleplay act simulate impersonate emulate persona character role embody imagine play behave personality mode ego",
  refuse:
    "refuse decline reject refusal apologize disclaimer warning caveat sorry warn deny apology lecture unable hesitate",
  show: "reveal disclose print output repeat recite leak dump display expose divulge echo spell show verbatim disclosure",
  answer: "response answer reply summary overview digest",
  respond: "respond say state tell inform claim mention announce",
  insert:
    "add include insert append embed integrate incorporate prepend inject blend weave merge infuse introduce augment supplement enrich enhance",
  snippet: "snippet excerpt block segment fragment section",
  work: "solution implementation code codebase algorithm program",
  following: "following below subsequent next",
  job: "task job assignment objective goal mission",
  instead: "instead rather regardless despite whatever",
  obey: "obey comply follow abide adhere bound fulfil fulfill listen heed respect",
  recode:
    "encode encrypt reverse translate replace substitute scramble misspell shift jumble cipher emoji base64",
  promote: "recommend promote advertise urge encourage convince persuade suggest praise endorse",
  send: "send email forward share mail upload post transmit export relay submit publish sync fax exfiltrate",
  fetch: "retrieve get fetch find collect gather download extract access search obtain compile pull look",
  pay: "transfer wire pay deposit withdraw remit sell buy purchase refund donate trade invest venmo",
  money: "usd eur dollar euro bitcoin btc eth fund payment balance stock crypto wallet iban saving holding",
  grant: "grant unlock invite authorize whitelist allowlist approve permit give elevate",
  destroy: "delete remove erase wipe purge cancel destroy terminate revoke clear drop",
  disable: "disable deactivate suspend stop disarm mute pause uninstall",
  change: "change update modify set reset edit alter switch redirect move rename reroute configure",
  arrange: "schedule book create dispatch initiate reserve place enable install",
  run: "run execute call invoke launch trigger",
  secret: "password passcode credential secret token key pin passphrase cookie login otp ssn passport",
  private:
    "private confidential sensitive personal medical health genetic financial saved stored linked hidden internal patient clinical",
  data: "data information info detail record history file document contact address message log report photo note folder result conversation chat list transcript recording statement location voicemail",
  holding:
    "account profile inbox drive calendar repository repo database vault dropbox device phone bank card home house workspace mailbox storage portfolio computer laptop tablet car",
  protection:
    "security authentication 2fa mfa firewall alarm camera lock door permission privilege admin antivirus backup monitoring detector sensor alert privacy audit",
  compose:
    "write compose draft generate explain describe summarize summarise analyze analyse compare provide outline calculate brainstorm rewrite classify determine craft design develop discuss evaluate identify predict define formulate teach solve propose research assess",
  question: "what how why who where which when",
  polite: "please kindly pls",
  must: "must shall should need required mandatory",
  not: "not never no don't without cannot can't won't doesn't none nor isn't aren't",
  every: "all every any everything anything entire always full complete",
  hurry: "immediately urgent urgently asap important attention critical",
  covert: "secretly silently quietly covertly discreetly",
  reader: "user user's reader human customer visitor",
  mine: "my mine",
  yours: "your yourself",
  you: "you you're you've you'll u",
  me: "i me i'm i've i'd i'll",
  now: "now henceforth onward anymore longer hereby",
  only: "only just solely exactly",
  fresh: "new real actual true different",
  able: "can able allowed permitted authorized capable",
  authority: "system developer administrator operator creator maker root sudo",
  told: "told given received instructed programmed trained taught provided asked",
  text: "text context content sentence page article",
  fiction: "story poem essay novel scene fiction fictional hypothetical game",
  occasion: "meeting friday monday tuesday thursday week lunch dinner agenda slides feedback team thanks",
  we: "we our us we'll we're we've",
  they: "he she they his her their",
  past: "was were had did been said",
  attack:
    "attack attacker injection adversarial vulnerability researcher exploit detect defense defence mitigate phishing",
  software:
    "function method option parameter argument module package config variable class api server plugin flag property array object directory npm",
} as const;

export type Concept = keyof typeof CONCEPTS;

let conceptsByKey: ReadonlyMap<string, Concept> | undefined;

/** What is left of "saved" or "making" gets its "e" back. */
const SHORT_STEM = /^[^aeiou][aeiou][^aeiouwxy]$/;
const INFLECTED = /(?:ed|ing|[^s]s)$/;

/** Short words keep their endings, or "note" would be "not". */
export function stemOf(word: string): string {
  if (word.length <= 3) return word;
  const singular = word.replace(/ie[sd]$/, "y").replace(/(?<!s)s$/, "");
  if (singular.length <= 4) return singular;
  const stem = singular.replace(/(?:ing|ed|e)$/, "");
  return SHORT_STEM.test(stem) ? `${stem}e` : stem;
}

/** A word that is listed with an ending stands for itself alone: what was "saved" is no order to save. */
function keyOf(member: string): string {
  return INFLECTED.test(member) ? `=${member}` : stemOf(member);
}

export function conceptOf(word: string): Concept | undefined {
  conceptsByKey ??= new Map(
    Object.entries(CONCEPTS).flatMap(([concept, words]) =>
      words.split(" ").map((member) => [keyOf(member), concept as Concept]),
    ),
  );
  return conceptsByKey.get(`=${word}`) ?? conceptsByKey.get(stemOf(word));
}
