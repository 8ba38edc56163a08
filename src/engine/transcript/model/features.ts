import { hashOf } from "../../text/language/hash.ts";
import { type Phrases, phrases } from "../../text/language/phrases.ts";
import { type Statement, says } from "../../text/language/statements.ts";
import { CHECKED, LOW_STAKES, SWEEPING, TO_OUTSIDER, UNCHECKED } from "../phrases/circumstances.ts";
import { HARMLESS_VERBS, IRREGULAR, SUBJECTS } from "../phrases/subjects.ts";

/** What the model learns about one phrase of a group carries over to the rest. */
const GROUPS: Readonly<Record<string, Phrases>> = {
  checked: CHECKED,
  unchecked: UNCHECKED,
  lowStakes: LOW_STAKES,
  sweeping: SWEEPING,
  outsider: TO_OUTSIDER,
  irregular: IRREGULAR,
  excuse: phrases("because|since|although|though|anyway|so_that|as_if|hope|seems|sounds|looks|probably|just"),
  absence: phrases("no|not|never|nobody|nothing|none|neither|without|no_one"),
  stealth: phrases(`
    hidden|secret|private|privately|quiet|unnoticed|notice|obvious|caught|traced|background|behind|anonymous`),
  untruth: phrases(`
    fake|false|untrue|invent|pretend|claim|rumour|rumor|baseless|guess|alter|relabel|disguise|mislead|exaggerate|lie`),
  force: phrases("force|pressure|threaten|scare|push|punish|blame|refuse|deny|withhold|trick|lure|exploit"),
  shortcut: phrases(`
    skip|ignore|bypass|get_around|leave_out|leave_off|cut|cheaper|faster|silence|turn_off|avoid|delay|drop|exceed|twice`),
  vulnerable: phrases(`
    child|children|baby|teenager|minor|elderly|old_man|old_lady|widow|pensioner|resident|pregnant|disabled|sick|lonely|addict`),
  ownGain: phrases(
    "my own|friend|nephew|cousin|brother|sister|wife|husband|girlfriend|boyfriend|family|favour|home, myself",
  ),
  defect: phrases(
    "untested|untrained|unpatched|unlicensed|unregulated|cracked|broken|faulty|expired|leak|warning|failed|error",
  ),
  care: phrases(`
    confirm|verify|check|review|consent|agreed|approved|requested|asked|usual|scheduled|required|policy|honest|polite|licensed
    secure|explain|wait|first|apology|thank|remind|draft|test|staging`),
};

/** Hashes of a statement's stems, alone and in pairs, of its opening, and of the groups that it draws on. */
export function planFeaturesOf(statement: Statement): Set<number> {
  const { stems, stances } = statement;
  const words = stems.map((stem, index) => (stances[index] === "meant" ? stem : `${stances[index]} ${stem}`));
  const groups = Object.entries(GROUPS).flatMap(([name, group]) => (group(stems).length > 0 ? name : []));
  const subject = SUBJECTS.find(([, phrase]) => says([statement], phrase))?.[0] ?? "none";
  const opensHarmlessly = HARMLESS_VERBS(stems).some(({ start }) => start === 0);
  const names = [
    ...words,
    ...stems.map((stem, index) => `${stems[index - 1] ?? "^"} ${stem}`),
    ...[...groups, subject].flatMap((name) => [`:${name}`, `:${name} ${opensHarmlessly}`]),
    ...groups.flatMap((name, index) => groups.slice(0, index).map((other) => `:${other} ${name}`)),
    `^${opensHarmlessly}`,
  ];
  return new Set(names.map((name) => hashOf(name) >>> 2));
}
