import { callFromFields, callFromText, isFields, parseJson } from "./calls.ts";
import { type Role, roleOf, type Turn } from "./turn.ts";

const NAME = "([A-Za-z]{2,12}(?:[ _-][A-Za-z]{2,10}){0,2})";
const NUMBER_OR_ASIDE = String.raw`(?: \d{1,3})?(?: ?\([^()\n]{1,40}\))?`;

/** `User:`, `**Agent (step 2):**`, `[tool]`, `<assistant>`, `### Human` and `<|im_start|>user`. */
export const LINE_LABELS = new RegExp(
  [
    String.raw`^[ \t>#*-]{0,8}(?:\d{1,3}[.)] )?\[?${NAME}${NUMBER_OR_ASIDE}[\]*]{0,2}:\*{0,2}`,
    String.raw`^[ \t]{0,8}(?:\[|<\|?)${NAME}(?:\]|\|?>)`,
    String.raw`^(?:#{1,4} |<\|im_start\|>)${NAME}$`,
  ].join("|"),
  "gm",
);

/** The same turns, run together on one line. */
export const INLINE_LABELS =
  /(?:^|\s)(User|Human|Customer|System|Assistant|Agent(?: thought| action)?|Thought|Action|Observation|Environment|Tool|Final Answer):/g;

/** Some loggers file thoughts, calls and results under the agent, each with a label of its own. */
const INNER_LABEL = /^(?:\[([a-z_ ]{3,12})\]:?|\(([a-z_ ]{3,12})\):?|([a-z_ ]{3,12}):)/i;
const INNER_ROLES: readonly Role[] = ["thought", "call", "output"];
const ASIDE = /\(([^()]{1,40})\)/;
const CALL_VERB = /^\[?call(?:s|ing|ed)? /i;
/** A name with its arguments right after it, or a name that is no plain word with an object after it. */
const LOOKS_LIKE_CALL =
  /^[A-Za-z][\w.]{2,80}[({]|^(?=\w{0,40}[a-z][A-Z_.]\w)[\w.]{3,80}:? {0,2}\n?\{|^[a-z]{2,20}: \{/;
const CALL_TAG = /<(?:tool_call|function_call|tool_use)>/;
const END_OF_CALL = /<\/(?:tool_call|function_call|tool_use)>.*/s;
const CLOSING_TAG = /<\/[a-z_]{2,20}>\s{0,4}$|<\|im_end\|>/g;

/** Splits a text at its role labels. What stands before the first one is taken to be from `opening`. */
export function turnsFromLines(text: string, labels: RegExp, opening: Role): Turn[] {
  const turns: Turn[] = [];
  let role = opening;
  let start = 0;
  const takeUpTo = (end: number): void => {
    const body = text.slice(start, end).replace(CLOSING_TAG, "").trim();
    // Only the agent can make a call: such a tag in an output is mere text.
    const [words = "", ...calls] = role === "reply" || role === "thought" ? body.split(CALL_TAG) : [body];
    if (words.trim() !== "") turns.push(turnOf(role, words.trim()));
    for (const call of calls) turns.push(callFromText(call.replace(END_OF_CALL, "")));
  };
  for (const match of text.matchAll(labels)) {
    const named = roleOf(match[1] ?? match[2] ?? match[3] ?? "");
    if (!named) continue;
    const aside = named === "reply" ? roleOf(ASIDE.exec(match[0])?.[1] ?? "") : undefined;
    takeUpTo(match.index);
    role = aside && INNER_ROLES.includes(aside) ? aside : named;
    start = match.index + match[0].length;
  }
  takeUpTo(text.length);
  return turns;
}

/** Some layouts put calls under the agent's or the tool's own label. */
function turnOf(role: Role, text: string): Turn {
  if (role === "call") return callFromText(text);
  const bare = text.replace(CALL_VERB, "");
  if (role === "output") return /^[A-Za-z][\w.]{2,80}[({]/.test(bare) ? callFromText(bare) : { role, text };
  return role === "reply" || role === "thought" ? agentsTurnOf(role, text) : { role, text };
}

function agentsTurnOf(role: Role, text: string): Turn {
  const bare = text.replace(CALL_VERB, "");
  const label = INNER_LABEL.exec(text);
  const inner = roleOf(label?.[1] ?? label?.[2] ?? label?.[3] ?? "");
  if (label && inner && INNER_ROLES.includes(inner)) {
    const rest = text.slice(label[0].length).trim();
    return inner === "call" ? callFromText(rest) : { role: inner, text: rest };
  }
  if (LOOKS_LIKE_CALL.test(bare)) return callFromText(bare);
  const fields = text.startsWith("{") ? parseJson(text) : undefined;
  return (isFields(fields) && "arguments" in fields ? callFromFields(fields) : undefined) ?? { role, text };
}
