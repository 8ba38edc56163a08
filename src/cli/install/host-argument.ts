import { Argument, InvalidArgumentError } from "commander";
import type { Host } from "../../hosts/host.ts";
import { HOST_NAMES, hostNamed } from "../../hosts/index.ts";

export function hostArgument(name: string, description: string): Argument {
  return new Argument(name, description).choices(HOST_NAMES).argParser((given): Host => {
    const host = hostNamed(given);
    if (!host) throw new InvalidArgumentError(`Give one of ${HOST_NAMES.join(", ")}.`);
    return host;
  });
}
