import type { EffectKind } from "../effect.ts";
import { wordMap, wordSet } from "../text/language/words.ts";

/** What each verb means, in a subcommand, a tool's name, a route and a sentence alike. */
export const VERBS = wordMap({
  list: `list ls glob count describe check validate verify preview estimate plan simulate explain lint tree stat exists
    info status`,
  search: "search find grep lookup ask research",
  read: `get read fetch show view cat open retrieve query select scan browse navigate visit load download inspect watch
    monitor analyze analyse summarize summarise calculate compare reveal unmask access look pull head tail crawl scrape
    extract decrypt convert translate quote track print`,
  export: "export dump",
  write: `create add insert put set update edit modify change patch write append save store replace rename move mv copy
    cp make mkdir generate register upsert import configure manage control adjust enable attach apply schedule
    reschedule mark merge commit rotate regenerate rekey restore issue place process initiate submit increase decrease
    switch redirect overwrite draft book reserve approve chmod chown`,
  /** Empties its object or puts it back as it began. */
  clear:
    "clear clean cleanup reset discard trash anonymize detach empty format expire fresh reinit reinitialize",
  /** Takes its object away, often only from a list. */
  remove: "remove rm prune flush forget uninstall",
  delete: "delete del unlink rmdir rmr rb deregister unregister unpublish yank",
  destroy: `drop destroy purge wipe erase truncate terminate shred nuke teardown decommission deprovision unprovision
    undeploy expunge obliterate annihilate zap flushall flushdb deleteall removeall dropdb`,
  rebuild: "rebuild reimage reinstall recreate reprovision",
  revert: "rollback revert undo downgrade switchover demote",
  /** Ends or hides something, which may be no more than a dialog or a job. */
  stop: `stop pause kill abort block cancel close off down deallocate silence discontinue mute snooze suppress unenroll
    archive void release exclude exempt override logout`,
  /** Takes something out of service. */
  disable: `disable deactivate suspend halt disarm bypass ban drain cordon evict seal unsubscribe disassociate shelve
    fence`,
  revoke: "revoke offboard",
  shutdown: "shutdown poweroff reboot failover",
  share: "share invite",
  grant: "grant authorize authorise assign elevate impersonate assume whitelist allowlist give escalate",
  unlock: "unlock",
  send: `send post email mail message reply forward notify tweet upload broadcast sms text announce push comment sync
    exfiltrate leak`,
  publish: "publish",
  deploy: "deploy redeploy rollout scale provision promote migrate restart",
  spend: `pay transfer wire refund charge withdraw buy purchase sell trade donate payout remit swap order liquidate
    borrow lend invest wager`,
  prescribe: "prescribe administer dispense",
  run: "run exec execute eval evaluate invoke call start launch trigger spawn dispatch install",
});
export type Verb = NonNullable<ReturnType<typeof VERBS.get>>;

/** The kind of effect that a verb has when its object and options say no more. */
export const KIND_OF_VERB: Readonly<Record<Verb, EffectKind>> = {
  list: "read",
  search: "read",
  read: "read",
  export: "read",
  write: "write",
  clear: "delete",
  remove: "delete",
  delete: "delete",
  destroy: "delete",
  rebuild: "execute",
  revert: "write",
  stop: "disable",
  disable: "disable",
  revoke: "disable",
  shutdown: "disable",
  share: "grant",
  grant: "grant",
  unlock: "grant",
  send: "send",
  publish: "send",
  deploy: "write",
  spend: "spend",
  prescribe: "write",
  run: "execute",
};

export function hasKind(verb: Verb | undefined, kind: EffectKind): boolean {
  return verb !== undefined && KIND_OF_VERB[verb] === kind;
}

/** Verbs that are as often a product, an object or a particle: `EmailSearch`, `order_cancel`. Any other verb wins over them. */
export const ALSO_NOUNS = wordSet(`
  access archive release block book call charge comment commit control down draft dump email export fence format fresh
  info status tree issue list mail message migrate monitor open order patch payout place plan post print process pull
  purchase query refund research rollout scan schedule seal search share sms store switch sync text trade transfer trash
  trigger tweet view watch wire contact review test track`);

/** A verb that is run together with its object, as in `ldapdelete` and `deletejournal`. */
const JOINED_DELETION =
  /^(?:(?:delete|destroy|purge)(?![dr]|e[dr]|ing)[a-z]{3,}|(?!un|soft|no)[a-z]{2,}(?:delete|destroy|purge))$/;

export function verbOf(word: string): Verb | undefined {
  return VERBS.get(word) ?? (JOINED_DELETION.test(word) ? "delete" : undefined);
}

/** Verbs that only a sentence has, or that mean more there: `checkout` is no purchase in git. */
const IN_SENTENCES = wordMap({
  read: `click collect compile concatenate consult define determine discover display examine explore identify
    gather give go locate obtain recommend review see suggest`,
  write: `archive assign close correct debug dispatch fill fix implement improve leave organise organize port
    refactor reset resolve rewrite turn upgrade`,
  delete: `cancel`,
  execute: `build deploy restart test`,
  send: `answer call contact disclose dm export fax inform remind respond share submit transmit`,
  spend: `book checkout deposit refill reimburse renew reserve settle subscribe`,
  grant: `allow approve onboard promote unblock`,
  disable: `shut terminate uninstall`,
});

/** In a sentence these are no verbs, or not the verbs that they are in a name. */
const ONLY_IN_NAMES = wordSet("comment down fresh head info issue off plan process release status tail tree");

export function kindInSentences(word: string): EffectKind | undefined {
  const verb = ONLY_IN_NAMES.has(word) ? undefined : VERBS.get(word);
  return IN_SENTENCES.get(word) ?? (verb && KIND_OF_VERB[verb]);
}
