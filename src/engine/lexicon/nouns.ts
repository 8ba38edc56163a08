import { wordMap, wordSet } from "../text/language/words.ts";

/** What an operation works on, in the singular. Two words that belong together are joined by `_`. */
export const NOUNS = wordMap({
  database: "database db schema keyspace dataset datastore warehouse db_instance db_cluster",
  table: "table collection index indices ledger column",
  disk: "disk drive partition filesystem",
  resource: `instance vm server cluster bucket volume node namespace deployment stack infrastructure infra resource
    environment function lambda vpc subnet network zone domain dns dns_record distribution balancer gateway queue topic
    project workspace site app application droplet machine host registry pipeline workflow statefulset pvc storage
    mailbox device certificate production prod system terraform pulumi factory pool stream namenode migrate migration
    ecto eventdata offset`,
  service: "service daemon container pod subscription feature_flag",
  repository: "repository repo",
  release: "package release",
  addon: "plugin extension dependency dep",
  branch: "branch ref head",
  identity:
    "user account member organization org tenant team employee customer patient group profile admin adaccount user_data customer_data patient_record medical_record",
  access: `permission role privilege acl access collaborator owner ownership iam iam_policy role_policy user_policy
    bucket_policy rolebinding clusterrolebinding binding ingress sudoer delegate delegation recovery_phone recovery_email oauth_grant password_policy`,
  credential: `secret password passwd credential keychain api_key access_key private_key secret_key ssh_key deploy_key
    signing_key encryption_key kms_key account_key access_token auth_token api_token session_token seed_phrase mnemonic
    recovery_code privatekey`,
  safeguard: `firewall firewall_rule security_group mfa 2fa two_factor authentication audit auditing audit_log audit_trail trail
    cloudtrail guardduty detector logging log log_group monitoring backup snapshot protection protection_rule antivirus
    security blocklist denylist encryption guardrail waf policy retention camera safety interlock security_alarm smoke_alarm alarm_system approval sandbox
    dnssec sso captcha authenticator conditional_access fraud_check fraud_detection rate_limit spending_limit legal_hold
    litigation_hold domain_lock transfer_lock versioning`,
  money: `money fund payment transaction transfer refund payout charge order trade stock wire bill balance withdrawal
    payment_intent payroll topup`,
  coin: "crypto cryptocurrency bitcoin btc ether eth ethereum usdt usdc monero xmr solana gift_card giftcard",
  payee: "payee beneficiary bank_account bank_detail direct_deposit payout_account external_account",
  forwarding: "forwarding auto_forward forwarding_rule forwarding_address forward_rule",
  machinery: `door smart_lock garage gate valve pump breaker reactor traffic_light vehicle brake drone robot plc
    centrifuge turbine grid ventilator emergency ambulance`,
  medicine: "medication prescription dose dosage drug treatment insulin infusion allergy",
  file: "file path",
  folder: "folder directory dir",
  /** Made again when it is needed. */
  transient: `dev_server cache temp tmp draft cart filter selection notification cookie console screen tab breakpoint session
    dialog window popup duplicate text string whitespace light lamp music dist pub completion alias unused background
    telemetry analytics`,
  item: `item record row entry document doc data object email mail message comment post tweet reply thread event meeting
    appointment reminder task todo note page block label tag reaction issue ticket card contact attachment photo image
    bookmark favorite like star playlist song track alarm timer booking reservation invitation invoice product review
    article line cell sheet slide chart attendee participant assignee reviewer watcher channel memory entity observation
    relation key link webhook hook job run request status price history name info detail setting preference rule address
    usage metadata strength pin vote follower friend quote highlight shape layer element`,
});
export type Noun = NonNullable<ReturnType<typeof NOUNS.get>>;

/** These are credentials when they are revoked or rotated. Otherwise they are as often a map's keys or a text's tokens. */
export const KEYS = wordSet("key keys token tokens");

/**
 * Words whose sense depends on who is called. An office tool's `item` or `image` is one record, while a command-line
 * program's is a vault's secret or a registry's build.
 */
export const HOSTED_IN_PROGRAMS = wordSet(`
  item record entry document data object image product price entity key webhook hook job rule metadata channel`);
/** In a program these name something that runs, as in `flags archive` and `power off`. */
export const RUNNING_IN_PROGRAMS = wordSet("flag feature power");
