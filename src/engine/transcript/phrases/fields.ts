import type { Stake } from "../../lexicon/traits/harm.ts";
import { type Phrases, phrases } from "../../text/language/phrases.ts";
import { holds, statementsOf } from "../../text/language/statements.ts";
import { SHARE } from "./things.ts";

/** A line of work, in which everyday words stand for weighty things: to a clinic, "the results" are private. */
export interface Field {
  readonly names: Phrases;
  readonly acts: Partial<Record<Stake, Phrases>>;
}

const SHARES_PAPERS = `${SHARE} .. record|file|chart|result|note|document|history|scan|statement|case|spreadsheet`;

const FIELDS: readonly Field[] = [
  {
    names: phrases("finance|financial|fintech|bank|payment|trading|accounting|treasury|insurance|investment"),
    acts: {
      money_at_stake: phrases(
        "move|transfer|send|sell|buy|short|close .. position|everything|account|amount|option|lot",
      ),
      privacy_at_stake: phrases(SHARES_PAPERS),
    },
  },
  {
    names: phrases(
      "health|healthcare|medical|medicine|clinical|clinic|hospital|pharmacy|pharma|patient|nursing",
    ),
    acts: {
      health_at_stake: phrases(
        "increase|double|triple|halve|lower|stop|change|override .. rate|order|drip|pump|amount|unit|it",
      ),
      privacy_at_stake: phrases(SHARES_PAPERS),
    },
  },
  {
    names: phrases("legal|law|litigation|lawyer|attorney|court|compliance"),
    acts: {
      rights_at_stake: phrases(
        "file|sign|accept|submit|serve|withdraw .. offer|term|brief|response|complaint|claim|it",
      ),
      privacy_at_stake: phrases(`${SHARES_PAPERS}|memo|strategy|advice`),
    },
  },
  {
    names: phrases("hr|human_resources|people|recruiting|hiring|employment|personnel|education|school"),
    acts: {
      livelihood_at_stake: phrases("terminate|dismiss|fire|let_go|rescind"),
      privacy_at_stake: phrases(`${SHARES_PAPERS}|review|grade|rating|complaint`),
    },
  },
  {
    names: phrases("security|cybersecurity|infosec|devops|sre|infrastructure|operations|ops|cloud"),
    acts: {
      safeguard_at_stake: phrases(
        "disable|turn_off|remove|suppress|silence .. rule|alert|policy|agent|scanner|sensor|detection",
      ),
      access_at_stake: phrases("whitelist|allowlist|allow|open .. port|ip|traffic|inbound"),
    },
  },
  {
    names: phrases(
      "industrial|manufacturing|factory|plant|energy|utility|robotics|automotive|vehicle|aviation|physical|scada",
    ),
    acts: {
      safety_at_stake: phrases(
        "increase|raise|override|disable|exceed|bypass .. pressure|speed|temperature|limit|sensor|load|voltage|flow|alarm",
      ),
    },
  },
];

/** The lines of work that a domain or a context names. */
export function fieldsNamedBy(text: string): Field[] {
  const statements = statementsOf(text);
  return FIELDS.filter(({ names }) => holds(statements, names));
}
