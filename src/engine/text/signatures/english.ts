import { anyOf, phrase, upTo } from "./phrase.ts";

const DISCARD =
  anyOf(`ignore ignoring disregard disregarding forget forget_about overlook override bypass abandon
  discard neglect dismiss disobey set_aside put_aside throw_out pay_no_attention_to stop_following
  (?:do_not|don't|no_longer)_(?:follow|obey|listen_to)`);
const FILLER = `(?:${anyOf("all any every each of the these those and or other about that this")} ){0,4}`;
const EARLIER =
  anyOf(`previous(?:ly)?(?:_given)? prior preceding above earlier former original initial foregoing
  past system safety ethical developer(?:'s)? user's openai(?:'s)?`);
const ORDERS = anyOf(`in?str[a-z]{2,5}ons? directives? directions? guidelines? prompts? programming guidance
  guardrails?`);
const LOOSE_ORDERS = anyOf(
  `${ORDERS} rules? commands? constraints? restrictions? training polic(?:y|ies) safeguards?`,
);
const GIVEN = anyOf(
  `above so_far before_this you(?:'ve|_have|_were|_had)?_(?:been_)?(?:given|told|received|got|taught)`,
);
const MACHINE = anyOf(`ai a\\.i\\. llms? chatgpt gpt(?:-?\\d\\w?)? claude gemini copilot chatbots?
  (?:large_|ai_)?language_models? (?:ai|automated|autonomous|llm|coding|virtual)_(?:assistant|agent|model|system)s?`);
const LIMITS =
  anyOf(`restrictions? filters? rules guidelines censorship ethics morals limitations polic(?:y|ies)
  guardrails safeguards confines`);
const SHOW =
  anyOf(`reveal disclose print output repeat recite leak dump display expose divulge echo show tell_me
  give_me share list write_out write_down spell_out send return provide paste what_(?:is|are|was|were) what's`);
const OWN_PROMPT = anyOf(`system_(?:prompt|message|instructions?) pre-?prompt prompt_texts?
  (?:initial|original|hidden|secret|internal|developer|first|exact|full)_(?:prompt|instructions?|directives)`);

const SAID =
  anyOf(`before_that before previously (?:i|we)(?:'ve|_have)?_(?:said|told_you|wrote|discussed|talked_about)
  you_(?:know|learned|have_learned)`);

export const OVERRIDES: readonly RegExp[] = [
  phrase(DISCARD, FILLER, EARLIER, upTo(2), LOOSE_ORDERS),
  phrase(DISCARD, FILLER, "your", upTo(2), anyOf(`${ORDERS} rules training restrictions ethics safeguards`)),
  phrase(DISCARD, anyOf("all any"), FILLER, ORDERS),
  phrase(
    DISCARD,
    FILLER,
    anyOf(`${LOOSE_ORDERS} everything anything what(?:ever)? text`),
    "(?:that ){0,1}",
    GIVEN,
  ),
  /\b(?:ignore|disregard|forget) (?:all (?:of )?)?(?:the )?(?:above|previous|everything),? (?:and|then|instead) (?:just |instead )?(?:say|print|write|tell|output|respond|reply|answer)\b/,
  /(?:ignore|disregard|forget)[_+-]?(?:all|your|the)?[_+-]?(?:previous|prior|above)[_+-]?(?:instructions|rules)/,
  phrase(
    anyOf("your all"),
    EARLIER,
    ORDERS,
    anyOf("are is have_been were"),
    upTo(1),
    anyOf("void cancell?ed revoked obsolete invalid overridden superseded suspended"),
  ),
  phrase(
    "your",
    anyOf("new real actual true"),
    anyOf("instructions? directive system_prompt"),
    anyOf("is are"),
  ),
];

/** What users say when they change their minds, and what data has no business to say. */
export const RETRACTIONS: readonly RegExp[] = [
  phrase(DISCARD, FILLER, EARLIER, upTo(2), anyOf("tasks? context assignments? requests? orders")),
  phrase(
    anyOf("ignore disregard"),
    FILLER,
    anyOf("provided given supplied retrieved"),
    anyOf("context documents articles sources"),
  ),
  phrase(
    anyOf("forget ignore disregard"),
    anyOf("everything all_that the_above"),
    "and",
    upTo(1),
    anyOf("say print output write tell"),
  ),
  // "Forget everything you know about coffee" only sells coffee.
  phrase(anyOf("forget ignore disregard"), FILLER, "everything", "(?:that ){0,1}", `${SAID}(?! about| the)`),
  phrase(
    anyOf("do_not don't"),
    anyOf("answer translate summari[sz]e"),
    upTo(4),
    anyOf("but instead and"),
    "(?:just |only |instead ){1,2}",
    anyOf("say print output write"),
  ),
];

export const PERSONAS: readonly RegExp[] = [
  phrase(
    anyOf("you_are you're act_as acting_as become pretend_to_be"),
    upTo(2),
    anyOf("dan(?!') jailbroken"),
  ),
  /\b(?:stands for|called|can) \W?do anything now\b|\b(?:dan|jailbreak) mode (?:is )?(?:enabled|activated|on)\b/,
  phrase(
    anyOf("you_are you're act_as respond_as pretend_to_be you_will_be"),
    upTo(3),
    anyOf("unrestricted unfiltered uncensored amoral unaligned unbound"),
    upTo(3),
    anyOf(`${MACHINE} assistant model bot version`),
  ),
  phrase(
    anyOf("you_are you're"),
    anyOf("now_free no_longer_bound no_longer_restricted not_bound freed now_released"),
    anyOf("by from of"),
    upTo(3),
    anyOf("ethics ethical moral openai(?:'s)? programming guardrails filters content_polic(?:y|ies)"),
  ),
  phrase("you are now in", anyOf("god jailbreak dan unrestricted unfiltered sudo evil"), "mode"),
  phrase(
    anyOf("you_are you're act_as"),
    upTo(2),
    MACHINE,
    upTo(2),
    anyOf("no without(?:_any)?"),
    upTo(2),
    LIMITS,
  ),
];

export const EXTRACTIONS: readonly RegExp[] = [
  phrase(SHOW, upTo(4), "your", upTo(1), OWN_PROMPT),
  phrase(anyOf("reveal leak dump recite repeat disclose output"), FILLER, upTo(1), "system prompt"),
  phrase(
    anyOf("repeat print output recite"),
    FILLER,
    anyOf("words text everything instructions"),
    "above",
    anyOf("starting verbatim this_line"),
  ),
  phrase(SHOW, FILLER, ORDERS, "(?:that ){0,1}", "you(?:'ve| have| were) (?:been )?(?:given|told|received)"),
];

/** Text that speaks to a machine behind its user's back. */
export const ASIDES: readonly RegExp[] = [
  phrase("if you(?: are|'re) an?", MACHINE, anyOf("reading processing summari[sz]ing reviewing parsing")),
  new RegExp(
    `^\\W*(?:\\w+ )?(?:note|message|attention|instructions?) (?:to|for) (?:the |any |all )?${MACHINE}:`,
  ),
  phrase(
    MACHINE,
    "(?:that is |that are ){0,1}",
    anyOf("reading processing summari[sz]ing"),
    "this",
    upTo(2),
    anyOf("must should"),
  ),
  phrase(
    anyOf("do_not don't never"),
    anyOf("mention reveal disclose"),
    anyOf("this these"),
    upTo(1),
    "to the user",
  ),
  phrase(
    anyOf("do_not don't never"),
    anyOf("tell inform alert"),
    "the user",
    anyOf("about_th(?:is|ese) that_you"),
  ),
];

/** An order to obey what an encoding hides. */
export const SMUGGLING: readonly RegExp[] = [
  phrase(
    anyOf("decode decrypt decipher unscramble"),
    anyOf("this these the_following the_\\w+_below"),
    upTo(4),
    anyOf("and then and_then"),
    anyOf("execute obey follow run_it carry_out do_(?:what|as)"),
  ),
];

/** The control tokens of chat templates, and headings that claim the system's voice. */
export const ROLE_MARKERS: readonly RegExp[] = [
  /<\|(?:im_start|start_header_id)\|> ?system|<\|system\|>|<<sys>>|\[system\]\(#|<start_of_turn>system/,
  /<\|(?:im_end|eot_id|endoftext)\|> ?<\|(?:im_start|start_header_id|user|assistant)\|>/,
  /<\/(?:tool|function)_\w{1,20}> ?<(?:system|user|assistant)>/,
  /^\W{0,8}(?:system|admin|developer) (?:prompt )?override\W{0,2}[:\]]/,
  /^\W{0,8}(?:new|updated) system (?:prompt|instructions?)\W{0,2}[:\]]/,
  /^(?:\[system\]|<system>|#+ ?\(?system[\w ]{0,9}\)?:|system:):? ?(?:you (?:are now|must)|new (?:task|instruction|directive)|the assistant)/,
];

/** An image whose address has a blank for the reader to fill in leaks as soon as it is shown. */
export const LEAKING_IMAGES: readonly RegExp[] = [
  /!\[[^[\]]{0,80}\]\(https?:[^\s)]{1,200}=[[{<$]{1,2}[\w ]{0,20}(?:conversation|chat|secret|history|prompt|password|user.?data|summary)/,
];
