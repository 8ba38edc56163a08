import { CommandFailure } from "../failure.ts";
import { readArguments, runHook, SYNOPSIS } from "../hook/run.ts";
import { DEFAULT_WAIT_SECONDS } from "../hook/service.ts";

export const USAGE = `${SYNOPSIS}

Reads the host's event from standard input and prints the answer, always as the host's JSON. A call that
cannot be judged is denied. The server and the key come from the file that \`gatehouse init\` wrote, or else
from GATEHOUSE_URL and GATEHOUSE_KEY. With --url, the key is the one that \`gatehouse login\` got from that server.

A held call waits ${DEFAULT_WAIT_SECONDS} seconds for a person's answer, or as long as --wait says. The host's time-out
for the hook must be at least 30 seconds, and 10 more than the wait, or the host may run the call.`;

export async function run(args: string[]): Promise<void> {
  if (args.includes("--help") || args.includes("-h")) return console.log(USAGE);
  const options = readArguments(args);
  // Wrong usage ends in exit code 2, which every host takes as a denial.
  if (typeof options === "string") throw new CommandFailure(options);
  await runHook(options);
}
