import { closeSync, constants, openSync, writeSync } from "node:fs";
import { request } from "../hooks/ask.ts";
import type { Link } from "../hooks/link.ts";

/** The service holds one request no longer than 30 seconds. */
const POLL_SECONDS = 25;

/** Whether a person answered the approval at this console address in time. A fault counts as no answer. */
export async function isAnswered(link: Link, approvalUrl: string, until: number): Promise<boolean> {
  const secondsLeft = (): number => Math.round((until - Date.now()) / 1000);
  try {
    const url = new URL(approvalUrl);
    const path = `/api/authorize/approval/${url.pathname.split("/").at(-1)}`;
    if (secondsLeft() > 0) announce(`Gatehouse: a call waits ${secondsLeft()} s for approval at ${url.href}`);
    while (secondsLeft() > 0) {
      const reply = await request(link, `${path}?wait=${Math.min(secondsLeft(), POLL_SECONDS)}`);
      const { status } = JSON.parse(reply.text).approval;
      if (status !== "pending") return status !== "expired";
    }
    return false;
  } catch {
    return false;
  }
}

/** A host shows a hook's output only once it has ended, so this goes to the terminal itself, with a bell. */
function announce(line: string): void {
  try {
    const terminal = openSync("/dev/tty", constants.O_WRONLY);
    writeSync(terminal, `\u0007\r\n${line}\r\n`);
    closeSync(terminal);
  } catch {
    // Without a terminal, the approval's event and the inbox tell of it.
  }
}
