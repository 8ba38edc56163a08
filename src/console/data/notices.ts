import type { Output } from "../../client/index.ts";
import { useQuery } from "./query.ts";

const EVERY_SECONDS = 20;

export type Notices = Output<"getNotices">;

/** What is wrong with the account. Undefined until that is known. */
export function useNotices(): Notices | undefined {
  return useQuery("getNotices", {}, { every: EVERY_SECONDS, hasOwnWindow: true }).data;
}

export function useHasNotice(kinds: readonly Notices["notices"][number]["kind"][]): boolean {
  return useNotices()?.notices.some(({ kind }) => kinds.includes(kind)) ?? false;
}
