import type { Grant } from "../../client/index.ts";

export const GRANTED_KINDS: Readonly<Record<NonNullable<Grant["kind"]>, string>> = {
  read: "Read",
  write: "Write",
  delete: "Delete",
  execute: "Run",
  send: "Send",
  spend: "Spend",
  grant: "Give access",
  disable: "Disable",
};

export function describeGrant({ kind, destination, source }: Grant): string {
  if (source !== undefined) return `Trust results of ${source}`;
  return `${kind ? GRANTED_KINDS[kind] : "Any effect"}: ${destination ?? "any target"}`;
}
