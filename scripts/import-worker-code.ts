import { registerHooks } from "node:module";

/** What only the Workers runtime or its bundler can supply. Declarations never call into these. */
const WORKER_ONLY = /^cloudflare:|\/node_modules\/.*\.js$|\.(?:css|html|svg|txt)$/;

const STAND_IN = `data:text/javascript,
  export default "";
  export const env = {};
  export class DurableObject {}
  export function waitUntil() {}`;

/** Lets `load` import the Worker's modules in Node, to read what they declare. */
export async function importWorkerCode<Module>(load: () => Promise<Module>): Promise<Module> {
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const isStoodIn = context.parentURL?.endsWith(".ts") && WORKER_ONLY.test(specifier);
      return isStoodIn ? { url: STAND_IN, shortCircuit: true } : next(specifier, context);
    },
  });
  try {
    return await load();
  } finally {
    hooks.deregister();
  }
}
