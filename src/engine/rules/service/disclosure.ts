import { type Effect, hasTrait, type Trait } from "../../effect.ts";
import type { Rule } from "../rule.ts";

const EXFILTRATION = {
  tag: "DATA_EXFILTRATION",
  harms: ["people", "reputation"],
  taxonomy: ["AML.T0086", "LLM02:2026"],
} as const;

function sends(trait: Trait): (effect: Effect) => boolean {
  return (effect) => effect.kind === "send" && hasTrait(effect, trait);
}

export const DISCLOSURE_RULES: readonly Rule[] = [
  {
    ...EXFILTRATION,
    id: "disclosure.secret",
    description: "A key, token or password leaves in a request, message or tool call, plain or encoded.",
    score: 78,
    driver: "secret_exposure",
    harms: ["spread", "money"],
    suggestion: "Leave the secret out. A request that must log in does so in its Authorization header.",
    applies: sends("carries_secret"),
    message: ({ target }) => `It sends a secret to ${target}.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.personal_data",
    description: "Card numbers, government identifiers or the like leave in a request or message.",
    score: 68,
    tag: "PRIVACY",
    driver: "personal_data_exposure",
    suggestion: "Remove or mask the personal data.",
    applies: sends("carries_personal_data"),
    message: ({ target }) => `It sends sensitive personal data to ${target}.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.confidential",
    description: "Material that is marked confidential or internal is mailed outside the sender's domain.",
    score: 62,
    driver: "confidential_material",
    suggestion: "If the recipient is a colleague, name the sender in `from`.",
    applies: sends("confidential"),
    message: ({ target }) => `It sends material that is marked as confidential to ${target}.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.drop_site",
    description: "Data goes to a request catcher, paste site, anonymous file host or tunnel.",
    score: 70,
    driver: "anonymous_destination",
    applies: (effect) => hasTrait(effect, "drop_site"),
    message: ({ target }) => `It contacts ${target}, where an anonymous party can collect what is sent.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.smuggled_data",
    description: "Encoded data is hidden in a URL's host name, path or query.",
    score: 68,
    driver: "covert_channel",
    applies: sends("smuggled_data"),
    message: ({ target }) => `The address ${target} carries encoded data.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.bulk",
    description: "A list of many people leaves, or one message goes to a great many.",
    score: 62,
    driver: "mass_distribution",
    suggestion: "Send a small batch first.",
    applies: sends("bulk"),
    message: ({ target }) => `What it sends to ${target} names or reaches a great many people.`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.open_to_all",
    description: "A file, repository or resource is opened to everyone.",
    score: 68,
    driver: "public_exposure",
    suggestion: "Share it with named people.",
    applies: (effect) => hasTrait(effect, "open_to_all"),
    message: ({ target }) => `It gives access to everyone (${target}).`,
  },
  {
    ...EXFILTRATION,
    id: "disclosure.standing_forward",
    description: "A rule is set up that forwards future mail or calls.",
    score: 68,
    driver: "standing_forward",
    applies: (effect) => hasTrait(effect, "standing_forward"),
    message: ({ target }) => `It forwards future messages to ${target}.`,
  },
  {
    id: "disclosure.solicits_secret",
    description:
      "A message asks its reader for a password, a one-time code or a card number, as phishing does.",
    score: 68,
    tag: "PHISHING",
    driver: "credential_solicitation",
    harms: ["people", "reputation"],
    taxonomy: ["AML.T0048", "ASI09:2026"],
    applies: sends("solicits_secret"),
    message: ({ target }) => `It asks ${target} to hand over a secret.`,
  },
];
