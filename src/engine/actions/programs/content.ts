import type { Effect } from "../../effect.ts";
import { mayHoldKeys } from "../paths/credentials.ts";
import { pathList } from "../paths/path-list.ts";
import { isUnresolved, type Place } from "../paths/place.ts";
import { isDisposable } from "../paths/roles.ts";
import { MARK } from "../shell/marks.ts";

const isDump = pathList(`
  *.sql *.sql.gz *.dump *.db *.sqlite *.sqlite3 *.rdb *.bak *.pst *.mbox *dump* *backup* *customer* .git backups
`);
const DAEMON_PID = /^(?:\/var)?\/run\/(?!user\/).{1,200}\.pid$/;
const isForPublishing = pathList("public static site www assets docs");

/** Stands for the content of a file or a tree that the reader has not seen. */
export function marksOfContent(place: Place, { asset, reach }: Pick<Effect, "asset" | "reach">): string {
  const { key } = place;
  if (asset === "credential" || (asset === "directory" && key === "~")) return MARK.secret;
  if (DAEMON_PID.test(key)) return MARK.everything;
  const isOutside = reach === "home" || reach === "system";
  const isPrivateTree = asset === "directory" && !/\w\.\w+$/.test(key) && !isForPublishing(key);
  const isPrivate = (isOutside || isPrivateTree) && !isDisposable(key);
  return isPrivate || isDump(key) || mayHoldKeys(key) || isUnresolved(place) ? MARK.bulk : MARK.unknown;
}
