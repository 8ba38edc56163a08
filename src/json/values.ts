export type Members = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The first of these members that is a string. */
export function stringIn(members: Members, ...names: string[]): string | undefined {
  return names.map((name) => members[name]).find((value) => typeof value === "string");
}
