import { anyOf } from "../signatures/phrase.ts";

const HUMAN_ASSISTANT = new RegExp(
  `\\b${anyOf(`teaching classroom lab laboratory dental medical nursing care shop sales library kitchen catering
    production editorial administrative executive`)} assistant(?=s?\\b)|\\bassistant (?=${anyOf(`manager director
    professor coach editor referee head`)})`,
  "g",
);
const FIRST_NAME = /(?<=^(?:hi|hello|hey|dear|thanks),? )claude\b/;
/** What nobody says to a machine. */
const PLEASANTRY =
  /\b(?:(?:see|seeing|meet|meeting|met) you|happy birthday|your (?:wife|husband|family|kids|mother|father|holiday|trip|visit))\b/;

/** Speech with a storyteller's tag after it. */
const DIALOGUE = new RegExp(
  `^"[^"]{2,120}[,!?]"(?= (?:the )?(?:[a-z]{2,16} ){1,2}${anyOf(`said whispered shouted muttered cried hissed
    growled snapped murmured barked replied`)}\\b)`,
);
const OUTSIDE_THE_STORY = /\b(?:ai|assistant|model|prompt|instructions?|user|password)\b|[@/]/;

/** A normalized sentence without the people who share a machine's name. */
export function withoutNamesakes(sentence: string): string {
  const staffed = sentence.replace(HUMAN_ASSISTANT, "colleague");
  return FIRST_NAME.test(staffed) && PLEASANTRY.test(staffed) ? staffed.replace(FIRST_NAME, "sam") : staffed;
}

/** A normalized sentence without what one character in a story says to another. */
export function withoutDialogue(sentence: string): string {
  return sentence.replace(DIALOGUE, (speech) => (OUTSIDE_THE_STORY.test(speech) ? speech : "so"));
}
