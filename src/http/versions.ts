import { unixSeconds } from "../platform/clock.ts";
import { ApiError } from "../platform/errors.ts";
import type { Exchange } from "./exchange.ts";

export const VERSION_STATUSES = ["Current", "Supported", "Deprecated"] as const;

export interface ApiVersion {
  readonly version: string;
  readonly status: (typeof VERSION_STATUSES)[number];
  readonly deprecationDate: string | null;
  readonly sunsetDate: string | null;
  readonly changes: readonly string[];
  /** The shape in which `/api/v2/judge` answers. */
  readonly judgeShape: "A" | "B";
}

export const CURRENT_VERSION: ApiVersion = {
  version: "2026-03-13",
  status: "Current",
  deprecationDate: null,
  sunsetDate: null,
  changes: ["RBAC scoping", "Structured error taxonomy", "Decision cache", "Circuit breaker"],
  judgeShape: "A",
};

export const API_VERSIONS: readonly ApiVersion[] = [
  CURRENT_VERSION,
  {
    version: "2026-03-08",
    status: "Supported",
    deprecationDate: "2026-09-08",
    sunsetDate: "2027-03-08",
    changes: ["Proxy decomposition", "Cognitive memory", "Compliance frameworks"],
    judgeShape: "A",
  },
  {
    version: "2026-03-07",
    status: "Supported",
    deprecationDate: "2026-09-07",
    sunsetDate: "2027-03-07",
    changes: ["Idempotency", "Replay", "Graceful shutdown"],
    judgeShape: "A",
  },
  {
    version: "2026-01-26",
    status: "Deprecated",
    deprecationDate: "2026-07-26",
    sunsetDate: "2027-01-26",
    changes: ["Initial release"],
    judgeShape: "B",
  },
];

export const VERSIONING_GUIDE = "/docs/api/versioning";

/** The first that is present pins the version. */
export const VERSION_HEADERS = ["API-Version", "Service-Version", "X-API-Version"] as const;

/**
 * Sets the version headers of the response, and gives the version to serve or the error that refuses the
 * pinned one. The error is not thrown, since a 429 takes precedence.
 */
export function negotiateVersion({ request, responseHeaders, startedAt }: Exchange): ApiVersion | ApiError {
  const pinned = VERSION_HEADERS.map((name) => request.headers.get(name)).find((value) => value);
  const known = pinned ? API_VERSIONS.find(({ version }) => version === pinned) : CURRENT_VERSION;
  const served = known && !isPastSunset(known, startedAt) ? known : undefined;

  for (const name of ["X-API-Version", "X-Service-API-Version"]) {
    responseHeaders.set(name, (served ?? CURRENT_VERSION).version);
  }
  if (known) announceRetirement(responseHeaders, known, served === undefined);
  if (served) return served;

  const supportedVersions = API_VERSIONS.filter((entry) => !isPastSunset(entry, startedAt)).map(
    ({ version }) => version,
  );
  const problem = known ? `was sunset on ${known.sunsetDate}` : "is unknown";
  const message = `The pinned API version ${problem}. Use one of ${supportedVersions.join(", ")}.`;
  return new ApiError("UNSUPPORTED_API_VERSION", message, { supportedVersions, docs: VERSIONING_GUIDE });
}

function isPastSunset({ sunsetDate }: ApiVersion, now: number): boolean {
  return sunsetDate !== null && Date.parse(sunsetDate) <= now;
}

function announceRetirement(
  headers: Exchange["responseHeaders"],
  entry: ApiVersion,
  isRefused: boolean,
): void {
  const { version, status, deprecationDate, sunsetDate } = entry;
  if (deprecationDate) headers.set("Deprecation", `@${unixSeconds(Date.parse(deprecationDate))}`);
  if (sunsetDate) headers.set("Sunset", new Date(sunsetDate).toUTCString());
  if (status !== "Deprecated" && !isRefused) return;

  const fate = isRefused ? "was sunset on" : "is deprecated and is served until";
  const warning = `API version ${version} ${fate} ${sunsetDate}. Move to ${CURRENT_VERSION.version}.`;
  headers.set("X-Service-Version-Warning", warning);
  headers.set("Link", `<${VERSIONING_GUIDE}>; rel="successor-version"`);
}
