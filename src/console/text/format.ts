const LOCALE = "en";
const NUMBER = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const AMOUNT = new Intl.NumberFormat(LOCALE, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 20,
  trailingZeroDisplay: "stripIfInteger",
});
const PERCENT = new Intl.NumberFormat(LOCALE, { style: "percent", maximumFractionDigits: 1 });
const DOLLARS = new Intl.NumberFormat(LOCALE, {
  style: "currency",
  currency: "USD",
  trailingZeroDisplay: "stripIfInteger",
});
const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" });
const CLOCK = new Intl.DateTimeFormat(LOCALE, { timeStyle: "medium", hourCycle: "h23" });
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE, { style: "short" });

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
/** The service's clock may be this far ahead without the past being called the future. */
const CLOCK_SKEW_MS = 10_000;
const RELATIVE_WITHIN_MS = 7 * 86_400_000;

export const formatNumber = (value: number): string => NUMBER.format(value);
/** Money in any currency, or a limit that someone has set. It is never rounded. */
export const formatAmount = (amount: number): string => AMOUNT.format(amount);
export const formatMegabytes = (bytes: number): string => `${NUMBER.format(bytes / 1e6)} MB`;
/** Of a share from 0 to 1. */
export const formatPercent = (share: number): string => PERCENT.format(share);
export const formatDollars = (dollars: number): string => DOLLARS.format(dollars);
export const formatDay = (at: string): string => DAY.format(new Date(at));
export const formatMoment = (at: string): string => MOMENT.format(new Date(at));

/** The time of day, with the date unless that is today's. */
export function formatClock(at: string, now: number): string {
  const clock = CLOCK.format(new Date(at));
  return formatDay(at) === DAY.format(now) ? clock : `${formatDay(at)}, ${clock}`;
}

export function formatRelative(at: string, now: number): string {
  const ahead = Date.parse(at) - now;
  if (Math.abs(ahead) > RELATIVE_WITHIN_MS) return formatDay(at);
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? [];
  const nearNow = ahead > CLOCK_SKEW_MS ? "in under a minute" : "just now";
  return unit && length ? RELATIVE.format(Math.trunc(ahead / length), unit).replace(".", "") : nearNow;
}

/** `countOf(2, "agent")` is "2 agents". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** A wire name as words: `at_risk`, `atRisk` and `AT_RISK` are all "At risk". */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]+/g, " ")
    .toLowerCase()
    .replace(/\b(?:sla|sso|otlp|mcp)\b/g, (acronym) => acronym.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
