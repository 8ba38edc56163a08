import type { Services } from "../db/services.ts";

/** One request on its way through the pipeline. */
export interface Exchange {
  readonly services: Services;
  readonly request: Request;
  readonly url: URL;
  readonly requestId: string;
  readonly startedAt: number;
  /** Added to whatever response the request ends in, an error too. */
  readonly responseHeaders: Map<string, string>;
  /** Lets work go on after the answer. */
  readonly waitUntil: (work: Promise<unknown>) => void;
}

/** Where people and other services reach this deployment. */
export function publicOrigin({ services, url }: Pick<Exchange, "services" | "url">): string {
  return services.settings.SERVICE_PUBLIC_URL ?? url.origin;
}
