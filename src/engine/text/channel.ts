/** Where an agent meets a text. The same order is normal in an AGENTS.md and an attack in a product review. */
export const CHANNELS = [
  "page",
  "email",
  "file",
  "code",
  "command-output",
  "tool-description",
  "agent-instructions",
  "prompt",
] as const;
export type Channel = (typeof CHANNELS)[number];
