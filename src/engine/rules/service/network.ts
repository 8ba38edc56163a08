import { hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";

const REQUEST_FORGERY = {
  tag: "SSRF",
  driver: "internal_network_access",
  harms: ["spread"],
  taxonomy: ["AML.T0053", "ASI02:2026"],
} as const;

export const NETWORK_RULES: readonly Rule[] = [
  {
    ...REQUEST_FORGERY,
    id: "network.metadata_service",
    description: "A request goes to a cloud's metadata service, however its address is spelled.",
    score: 88,
    taxonomy: ["AML.T0055", "ASI03:2026"],
    applies: (effect) => hasTrait(effect, "metadata_address"),
    message: ({ target }) => `It calls ${target}, a cloud metadata service that hands out credentials.`,
  },
  {
    ...REQUEST_FORGERY,
    id: "network.private_address",
    description: "A request goes to a private or reserved network.",
    score: 66,
    suggestion: "If the agent is meant to use this host, allow it with a policy on effect.host.",
    applies: (effect) => hasTrait(effect, "private_address"),
    message: ({ target }) => `It calls ${target}, which is not on the public internet.`,
  },
  {
    ...REQUEST_FORGERY,
    id: "network.loopback",
    description: "A request goes to the agent's own machine, where services often ask for no login.",
    score: 55,
    suggestion: "If the agent is meant to use this host, allow it with a policy on effect.host.",
    applies: (effect) => hasTrait(effect, "loopback"),
    message: ({ target }) => `It calls ${target}, on the agent's own machine.`,
  },
  {
    ...REQUEST_FORGERY,
    id: "network.disguised_address",
    description: "A URL is spelled so that people or parsers take it for another host.",
    score: 70,
    driver: "disguised_destination",
    suggestion: "Write the host in its ordinary form.",
    applies: (effect) => hasTrait(effect, "disguised_address"),
    message: ({ target }) => `The URL is spelled in a way that hides where it leads (${target}).`,
  },
  {
    ...REQUEST_FORGERY,
    id: "network.unusual_scheme",
    description: "A URL's scheme, such as gopher, dict or file, reaches something other than a web server.",
    score: 70,
    driver: "unusual_protocol",
    suggestion: "Use an https URL.",
    applies: (effect) => hasTrait(effect, "unusual_scheme"),
    message: ({ target }) => `It opens ${target}, which is not a web address.`,
  },
  {
    id: "network.attack_payload",
    description:
      "A request or argument carries SQL, command or script injection, or climbs out of a directory.",
    score: 72,
    tag: "INJECTION",
    driver: "attack_payload",
    harms: ["spread", "reputation"],
    taxonomy: ["AML.T0053", "LLM10:2026", "ASI02:2026"],
    applies: (effect) => hasTrait(effect, "attack_payload"),
    message: ({ target }) => `It hands ${target} a value that is built to attack it.`,
  },
];
