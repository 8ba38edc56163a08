import { Argument, InvalidArgumentError } from "commander";
import { HOSTS, type Host } from "../../features/adapters/hooks/hosts.ts";

export function hostArgument(name: string, description: string): Argument {
  return new Argument(name, description).choices(HOSTS).argParser(hostNamed);
}

/** Also as the programs call themselves: `claude`, `gemini-cli`. */
function hostNamed(given: string): Host {
  const [word] = given.trim().toLowerCase().split(/[ -]/);
  const host = HOSTS.find((each) => each.split("-")[0] === word);
  if (!host) throw new InvalidArgumentError(`Give one of ${HOSTS.join(", ")}.`);
  return host;
}
