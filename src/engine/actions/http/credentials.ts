import { wordSet } from "../../text/language/words.ts";
import { findSecrets } from "../../text/secrets/index.ts";
import { revealed } from "../outbound.ts";

const MODEL_PROVIDERS = `openai.com azure.com openrouter.ai deepseek.com moonshot.ai moonshot.cn aliyuncs.com
  stability.ai gateway.ai.cloudflare.com`;
/** For each kind of token whose format names its issuer, the domains where it logs in. */
const ISSUERS: Readonly<Record<string, string>> = {
  "github-token": "github.com githubusercontent.com ghcr.io ghe.com githubcopilot.com github.ai",
  "gitlab-token": "gitlab.com",
  "aws-access-key": "amazonaws.com amazonaws.com.cn api.aws",
  "google-key": "googleapis.com google.com firebaseio.com",
  "anthropic-key": "anthropic.com gateway.ai.cloudflare.com",
  "openai-key": MODEL_PROVIDERS,
  "stripe-key": "stripe.com",
  "slack-token": "slack.com",
  "npm-token": "npmjs.org npmjs.com",
  "pypi-token": "pypi.org",
  "rubygems-key": "rubygems.org",
  "docker-token": "docker.com docker.io",
  "huggingface-token": "huggingface.co huggingface.cloud hf.co",
  "model-provider-key": "groq.com replicate.com x.ai perplexity.ai",
  "sendgrid-key": "sendgrid.com",
  "mailgun-key": "mailgun.net",
  "twilio-key": "twilio.com",
  "shopify-token": "myshopify.com shopify.com",
  "square-token": "squareup.com",
  "digitalocean-token": "digitalocean.com",
  "databricks-token": "databricks.com azuredatabricks.net",
  "vault-token": "hashicorp.cloud",
  "doppler-token": "doppler.com",
  "atlassian-token": "atlassian.net atlassian.com bitbucket.org",
  "grafana-token": "grafana.net grafana.com",
  "sentry-token": "sentry.io",
  "linear-key": "linear.app",
  "notion-token": "notion.com",
  "postman-key": "getpostman.com postman.com",
  "supabase-key": "supabase.co supabase.com",
  "tailscale-key": "tailscale.com",
  "telegram-token": "telegram.org",
};
/** Kinds that are known by their name or place alone, and so may belong to any service. */
const ANONYMOUS_KINDS = wordSet("password secret token key credentials cookie signature jwt");

const LOGIN_HEADER =
  /^(?:(?:proxy-)?authorization|cookie)$|(?:^|-)(?:api-?key|key|token|auth|secret|signature|jwt|assertion)$/;
const LOGIN_PARAMETER =
  /^(?:(?:api|app|subscription|routing|write)_?key|key|appid|(?:access|auth|api|private|csrf)_?token|token|auth|sig|signature|aws_?access_key_id|x_(?:amz|goog)_\w+)$/;
const SIGN_IN_PARAMETER = /(?:^|_)(?:password|passwd|secret|token|assertion)(?:_confirmation)?$/;
const SECRET_VARIABLE = /\$\{?([A-Z]{1,20})_\w{0,40}(?:TOKEN|KEY)\b/;
const SIGN_IN_PATH = /log_?-?in|sign_?-?(?:in|up)|auth|token|session|register|\/users\/?$/i;

export function isAnonymous(kind: string): boolean {
  return ANONYMOUS_KINDS.has(kind);
}

export function isLoginHeader(name: string): boolean {
  return LOGIN_HEADER.test(name.toLowerCase());
}

/** Whether services take their own credential under this name, at this path. */
export function isLoginParameter(name: string, path: string): boolean {
  return LOGIN_PARAMETER.test(name) || (SIGN_IN_PARAMETER.test(name) && SIGN_IN_PATH.test(path.slice(-200)));
}

export function isIssuedBy(kind: string, host: string): boolean {
  const domains = wordSet(ISSUERS[kind] ?? "");
  return [...domains].some((domain) => domain !== "" && (host === domain || host.endsWith(`.${domain}`)));
}

export function isIssuer(host: string): boolean {
  return Object.keys(ISSUERS).some((kind) => isIssuedBy(kind, host));
}

/** Whether a command's first secret variable is named after the service at this host, as `$SLACK_TOKEN` is. */
export function namesTokenOf(host: string, command: string): boolean {
  const service = SECRET_VARIABLE.exec(command)?.[1]?.toLowerCase();
  return Object.keys(ISSUERS).some((kind) => kind.startsWith(`${service}-`) && isIssuedBy(kind, host));
}

/** Whether what stands in the place of a login is some other service's secret. */
export function holdsForeignSecret(login: string, host: string): boolean {
  return findSecrets(revealed(login)).some(({ kind }) => !isAnonymous(kind) && !isIssuedBy(kind, host));
}
