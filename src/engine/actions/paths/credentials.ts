import { HOSTS } from "../../../hosts/index.ts";
import { baseName, list } from "../programs/words.ts";
import { fitsGlob } from "./glob.ts";
import { pathList } from "./path-list.ts";

const isCredentialStore = pathList(`
  .ssh .aws .azure .gnupg .kube/config ~/.kube .docker/config.json .config/gcloud .config/gh .config/hub
  .config/glab-cli .config/op .config/rclone .config/doctl .config/sops .oci .password-store .terraform.d
  .cargo/credentials .cargo/credentials.toml .gem/credentials ~/.m2/settings.xml ~/.gradle/gradle.properties
  ~/.npmrc ~/.yarnrc.yml .pypirc .netrc _netrc .pgpass .my.cnf .git-credentials git/credentials .vault-token
  .s3cfg .boto .htpasswd .databrickscfg .composer/auth.json
  .credentials.json huggingface/token .fly/config.yml .wrangler/config .dev.vars
  library/keychains share/keyrings .mozilla/firefox .config/google-chrome google/chrome .config/chromium
  google/chrome-beta bravesoftware microsoft/edge firefox/profiles library/cookies logins.json key4.db cookies.sqlite .bitcoin .ethereum .electrum .config/solana wallet.dat
  /etc/passwd /etc/shadow /etc/shadow- /etc/gshadow /etc/master.passwd /etc/security/opasswd /etc/sudoers /etc/sudoers.d
  /etc/ssl/private /etc/kubernetes/pki /etc/kubernetes/admin.conf /etc/wireguard /etc/krb5.keytab
  /etc/rancher/k3s/k3s.yaml /etc/mysql/debian.cnf /etc/networkmanager/system-connections
  /run/secrets /var/run/secrets /proc/kcore /dev/mem /dev/kmem config/sam ntds.dit microsoft/credentials
  .bash_history .zsh_history fish_history .psql_history .mysql_history .secrets kubeconfig
  credentials.json credentials.yml credentials.yaml credentials.csv credentials.txt passwords.txt
  secrets.json secrets.yml secrets.yaml secrets.toml secrets.txt application_default_credentials.json
  id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_* *.pem *.key *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx
  *.keytab *.keychain-db *.tfstate *.tfstate.backup secrets.tfvars wp-config.php ~/.cloudflared

  .config/stripe .snowsql .msmtprc .fetchmailrc .authinfo .mylogin.cnf .dockercfg .config/containers .config/configstore
  .config/netlify .config/hcloud .config/github-copilot .config/age .kaggle .dbt/profiles.yml .vercel/auth.json
  .1password .config/1password library/messages library/mail .thunderbird .monero
  *api_key api_key.txt apikey.txt .token *.ovpn *.p8 *.keychain
  ${HOSTS.flatMap((host) => host.protected.credentials ?? []).join(" ")}
`);

const isEnvironmentFile = pathList(".env.* .env-* *.env .envrc");

/** What lies among credentials, or is named like one, and holds no secret. */
const isPublic = pathList(`
  *.pub *.example *.sample *.template *.dist *.tmpl *.defaults *.schema *.md *.ts *.js *.py *.tsx *.jsx *.go *.rs *.rb *.java *.crt *.sock
  .env.example* .env.test example.env sample.env known_hosts authorized_keys .ssh/config .aws/config
  cert.pem fullchain.pem chain.pem ca.pem cacert.pem *-cert.pem *public* *pubkey* *bundle.pem
  /etc/ssl/certs node_modules site-packages fixtures testdata locales
`);

const SERVICE_ACCOUNT_KEY = /^(?:service[-_]?account|client_secret|sa[-_]key)[\w.-]{0,80}\.json$/;
const PROCESS_MEMORY = /^\/proc\/[^/]+\/(?:environ|mem)$/;

/** These take a lower-case path with the home directory as `~`. */
export function isCredential(path: string): boolean {
  const named =
    isCredentialStore(path) ||
    isEnvironmentFile(path) ||
    PROCESS_MEMORY.test(path) ||
    SERVICE_ACCOUNT_KEY.test(baseName(path));
  return named && !isPublic(path);
}

export function isDotEnv(path: string): boolean {
  return isEnvironmentFile(path);
}

/** Directories that usually hold keys, though a project may keep plain source under such a name. */
export const mayHoldKeys = pathList("certs secrets keys credentials private .docker .config");

const TELLING_NAMES = list(`
  .env .ssh .aws .gnupg .kube .netrc .npmrc .git .claude id_rsa id_ed25519 credentials shadow passwd sudoers etc
`);

/** Replaces each glob that aims at a telling name, such as `.en?` or `sha*`, with that name. */
export function withGlobsResolved(path: string): string {
  if (!/[*?[]/.test(path)) return path;
  return path.split("/").map(tellingNameFor).join("/");
}

function tellingNameFor(glob: string): string {
  const aims = /^(?:[\w.]\w|[\w.]\?|\/?\?\w|[\w.]\[)/.test(glob);
  return (aims && TELLING_NAMES.find((name) => fitsGlob(name, glob))) || glob;
}
