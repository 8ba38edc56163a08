import { registerHooks } from "node:module";
import type { Feature } from "../../src/http/feature.ts";

/** What only the Workers runtime or its bundler can supply. Declarations never call into these. */
const WORKER_ONLY = /^cloudflare:|\/node_modules\/.*\.js$|\.(?:css|html|svg|txt)$/;

const STAND_IN = `data:text/javascript,
  export default "";
  export const env = {};
  export class DurableObject {}
  export function waitUntil() {}`;

/** Loads the Worker's features in Node, to read their routes' declarations. */
export async function loadFeatures(): Promise<readonly Feature[]> {
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const isStoodIn = context.parentURL?.endsWith(".ts") && WORKER_ONLY.test(specifier);
      return isStoodIn ? { url: STAND_IN, shortCircuit: true } : next(specifier, context);
    },
  });
  try {
    return (await import("../../src/app.ts")).FEATURES;
  } finally {
    hooks.deregister();
  }
}
