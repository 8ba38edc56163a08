import type { Route } from "../../src/http/route.ts";
import { page } from "./markdown.ts";
import { renderPlans } from "./plans.ts";
import { renderRateLimits } from "./rate-limits.ts";
import { renderSizes } from "./sizes.ts";

export function renderLimits(routes: readonly Route[]): string {
  return page("Plans and limits", ...renderPlans(), renderRateLimits(routes), ...renderSizes());
}
