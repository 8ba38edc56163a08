import { matchesOf, type Span, spanOf } from "../span.ts";

/** Formats that their issuers made recognisable. The first that fits gives the kind; none may capture. */
const FORMATS: readonly (readonly [kind: string, format: RegExp])[] = [
  ["gatehouse-key", /gh[kl]_[\w-]{43,}/],
  ["github-token", /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{22,}/],
  ["gitlab-token", /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}/],
  ["aws-access-key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/],
  ["google-key", /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}/],
  ["anthropic-key", /sk-ant-[\w-]{16,}/],
  ["openai-key", /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{16,}|sk-[A-Za-z0-9]{20,}/],
  ["stripe-key", /[sr]k_(?:live|test|prod)_\w{10,}/],
  ["webhook-secret", /whsec_[\w+/=-]{16,}/],
  ["slack-token", /(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,}/],
  ["npm-token", /npm_[A-Za-z0-9]{30,}/],
  ["pypi-token", /pypi-Ag[\w-]{30,}/],
  ["rubygems-key", /rubygems_[a-f0-9]{48}/],
  ["docker-token", /dckr_(?:pat|oat)_[\w-]{20,}/],
  ["huggingface-token", /hf_[A-Za-z0-9]{30,}/],
  ["model-provider-key", /(?:gsk_|r8_|xai-|pplx-)[A-Za-z0-9]{32,}/],
  ["sendgrid-key", /SG\.[\w-]{16,32}\.[\w-]{16,}/],
  ["mailgun-key", /key-[a-f0-9]{32}\b/],
  ["twilio-key", /SK[a-f0-9]{32}\b/],
  ["shopify-token", /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}/],
  ["square-token", /sq0(?:atp|csp)-[\w-]{22,}/],
  ["digitalocean-token", /do[opr]_v1_[a-f0-9]{40,}/],
  ["databricks-token", /dapi[a-f0-9]{32,}/],
  ["vault-token", /hv[sbr]\.[\w-]{24,}/],
  ["doppler-token", /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/],
  ["atlassian-token", /ATATT3[\w=-]{40,}/],
  ["grafana-token", /gl(?:sa|c)_[\w+/=]{32,}/],
  ["sentry-token", /sntry[su]_[\w+/=]{40,}/],
  ["linear-key", /lin_api_[A-Za-z0-9]{32,}/],
  ["notion-token", /(?:ntn|secret)_[A-Za-z0-9]{43,}/],
  ["postman-key", /PMAK-[a-f0-9-]{40,}/],
  ["supabase-key", /sbp_[a-f0-9]{40,}|sb_secret_[\w-]{20,}/],
  ["tailscale-key", /tskey-[\w-]{20,}/],
  ["telegram-token", /(?:bot)?\d{8,10}:AA[\w-]{30,}/],
  ["age-key", /AGE-SECRET-KEY-1[A-Z0-9]{50,}/],
  ["jwt", /(?<!-)eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/],
  ["webhook-path", /(?<=hooks\.slack\.com\/)(?:services|workflows|triggers)\/[\w/]{20,}/],
  ["webhook-path", /(?<=discord(?:app)?\.com\/api\/)webhooks\/\d{1,24}\/[\w-]{20,}/],
];

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
const START = /(?:(?<![A-Za-z0-9_])|(?<=\\[nrt]|%[0-9A-F]{2}))/;
const ANY_FORMAT = new RegExp(
  `${START.source}(?:${FORMATS.map(([, format]) => `(${format.source})`).join("|")})`,
  "g",
);

/** Every format holds such a run, and most ordinary text does not. */
const LONG_RUN = /[\w+/=.-]{15}/;
const BLANKED_OUT = /x{12}|X{12}|[_-](?:your|YOUR)[_-]/;

export function findTokens(text: string): Span[] {
  if (!LONG_RUN.test(text)) return [];
  return matchesOf(text, ANY_FORMAT)
    .filter(([token]) => !BLANKED_OUT.test(token))
    .map((match) => spanOf(match, FORMATS[match.indexOf(match[0], 1) - 1]?.[0] ?? "token"));
}
