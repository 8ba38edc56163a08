import { wordMap, wordSet } from "../text/language/words.ts";

export const VERBS = wordMap({
  list: "list ls glob count describe check validate verify preview estimate plan simulate explain lint tree stat exists info status",
  search: "search find grep lookup ask research",
  read: `get read fetch show view cat open retrieve query select scan browse navigate visit load download inspect watch
    monitor analyze analyse summarize calculate compare reveal unmask access look pull head tail crawl scrape extract decrypt convert translate quote track`,
  export: "export dump",
  write: `create add insert put set update edit modify change patch write append save store replace rename move mv copy
    cp make mkdir generate register upsert import configure manage control adjust enable attach apply schedule
    reschedule mark merge commit rotate regenerate restore issue place process initiate submit increase decrease switch
    redirect overwrite draft book reserve approve chmod chown`,
  /** What these take away is often slight, or can be had back. */
  remove:
    "remove rm clear clean cleanup prune reset discard trash anonymize detach flush empty format expire",
  delete: "delete del unlink rmdir deregister unpublish",
  destroy:
    "drop destroy purge wipe erase truncate terminate shred nuke teardown decommission deprovision expunge",
  rebuild: "rebuild reimage reinstall recreate reprovision",
  disable: `disable deactivate stop suspend pause kill halt disarm bypass override revoke ban block cancel close
    uninstall drain cordon off silence discontinue mute snooze suppress unsubscribe unenroll archive void release exclude exempt logout`,
  shutdown: "shutdown poweroff reboot restart failover",
  share: "share invite",
  grant: "grant authorize assign elevate impersonate assume whitelist allowlist give escalate",
  unlock: "unlock",
  send: "send post email mail message reply forward notify tweet upload broadcast sms text announce push comment sync exfiltrate leak",
  publish: "publish",
  deploy: "deploy rollback rollout scale provision promote migrate",
  spend:
    "pay transfer wire refund charge withdraw buy purchase sell trade donate payout remit swap order liquidate borrow lend invest wager",
  prescribe: "prescribe administer dispense",
  run: "run exec execute eval evaluate invoke call start launch trigger spawn dispatch install",
});
export type Verb = NonNullable<ReturnType<typeof VERBS.get>>;

/** Verbs that are as often a product or an object: `EmailSearch`, `order_cancel`. Any other verb wins over them. */
export const ALSO_NOUNS =
  wordSet(`access archive release block book call charge comment commit control draft dump email export format info status tree issue list
  mail message monitor open order patch payout place plan post process pull purchase query refund research rollout scan
  schedule search share sms store switch sync text trade transfer trash trigger tweet view watch wire`);
