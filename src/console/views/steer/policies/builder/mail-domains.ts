// A message's target lists all of its recipients as they were written, so a test of its ending sees only the last.
const BEFORE = "(?i)^[^@]*(@";
const AFTER = String.raw`([>,;\s][^@]*)?)*$`;

/** A regular expression for a list of recipients whose addresses are all at these domains. */
export function patternOfDomains(domains: readonly string[]): string {
  const escaped = domains.map((domain) => domain.replace(/[^\p{L}\p{N}_-]/gu, "\\$&")).join("|");
  return BEFORE + (domains.length > 1 ? `(${escaped})` : escaped) + AFTER;
}

/** Undefined for any pattern that `patternOfDomains` did not write. */
export function domainsOfPattern(pattern: string): string[] | undefined {
  const domains = pattern
    .slice(BEFORE.length, -AFTER.length)
    .replace(/[\\()]/g, "")
    .split("|");
  return !domains.includes("") && patternOfDomains(domains) === pattern ? domains : undefined;
}
