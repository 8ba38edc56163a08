import { request } from "../hooks/ask.ts";
import type { Link } from "../hooks/link.ts";

/** The service holds one request no longer than 30 seconds. */
const POLL_SECONDS = 25;

/** Whether a person answered the approval at this console address in time. A fault counts as no answer. */
export async function isAnswered(link: Link, approvalUrl: string, until: number): Promise<boolean> {
  const secondsLeft = (): number => Math.round((until - Date.now()) / 1000);
  try {
    const path = `/api/authorize/approval/${approvalUrl.split("/").at(-1)}`;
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
