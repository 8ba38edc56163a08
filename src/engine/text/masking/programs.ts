import type { Call } from "../../actions/programs/call.ts";
import { programNamed } from "../../actions/programs/index.ts";
import { Options } from "../../actions/programs/options.ts";
import { baseName, list, splitAt } from "../../actions/programs/words.ts";
import { matchesOf } from "../span.ts";
import type { Secret } from "./known-values.ts";

/** Picks the secrets out of the arguments that follow a subcommand, or out of standard input. */
type Picker = (args: readonly string[], stdin: string) => string[];

/**
 * Pickers by program and subcommand. In a subcommand, words must be among the arguments in order, and `|`
 * parts alternatives. Every row that fits counts.
 */
type Roles = Readonly<Record<string, Readonly<Record<string, Picker | readonly Picker[]>>>>;

function option(valued: string): Picker {
  return (args) => new Options(args, { valued }).values(valued);
}

/** For programs whose long options have one dash, or a slash. */
function after(names: string): Picker {
  const flags = list(names);
  return (args) =>
    args.flatMap((arg, index) => {
      const flag = flags.find((each) => arg.toLowerCase().startsWith(each));
      if (flag === undefined) return [];
      if (flag.endsWith(":")) return arg.slice(flag.length);
      return arg.length === flag.length ? (args[index + 1] ?? []) : [];
    });
}

function operand(position: number, valued = ""): Picker {
  return (args) => new Options(args, { valued }).operands.slice(position, position + 1);
}

/** The second half of each `user:password` or `name=value` that has one. */
function halfAfter(separator: string, picker: Picker): Picker {
  return (args, stdin) => picker(args, stdin).flatMap((pair) => splitAt(pair, separator)[1] ?? []);
}

function given(flags: string, picker: Picker): Picker {
  return (args, stdin) => (new Options(args).has(flags) ? picker(args, stdin) : []);
}

const lines: Picker = (_args, stdin) => stdin.split(/\r?\n/);
const firstLine: Picker = (args, stdin) => lines(args, stdin).slice(0, 1);
const operands: Picker = (args) => args.filter((arg) => !arg.startsWith("-"));
const assignments = halfAfter("=", operands);
const inputAssignments = halfAfter("=", lines);

const PASSWORDS: Roles = {
  "docker podman buildah skopeo nerdctl oras crane helm az oc cf cosign": { "login|auth": option("-p") },
  "mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell": { "": option("-p") },
  "mysql mysqldump mysqladmin mariadb 7z 7za rar unrar": {
    "": (args) => args.filter((arg) => /^-p./.test(arg)).map((arg) => arg.slice(2)),
    password: operand(0),
  },
  "useradd usermod twine xfreerdp rdesktop": { "": [option("-p"), after("/p:")] },
  sshpass: { "": (args) => new Options(args, { valued: "-p -f -d -P", stopsAtOperand: true }).values("-p") },
  "redis-cli valkey-cli": { "": option("-a"), auth: operands, requirepass: operand(0) },
  "sqlcmd osql bcp isql zip unzip ipmitool mosquitto_pub mosquitto_sub": { "": option("-P") },
  "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami": { "": option("-w") },
  "ldappasswd slappasswd": { "": option("-w -s") },
  "snmpget snmpwalk snmpset": { "": option("-c -A -X") },
  "ssh-keygen": { "": option("-N -P") },
  "keytool jarsigner": { "": after("-storepass -keypass -srcstorepass -deststorepass -new") },
  openssl: { enc: after("-k"), passwd: operand(0, "-salt -in"), "": after("pass:") },
  curl: { "": [halfAfter(":", option("-u --user -U --proxy-user")), option("--oauth2-bearer")] },
  "http https xh": { "": halfAfter(":", option("-a --auth")) },
  "smbclient rpcclient": { "": halfAfter("%", option("-U --user")) },
  lftp: { "": halfAfter(",", option("-u")) },
  "sqlplus expdp impdp": { "": (args) => args.flatMap((arg) => /^\w+\/([^@\s]+)/.exec(arg)?.[1] ?? []) },
  htpasswd: { "": [given("-b", (args) => args.slice(-1)), given("-i", firstLine)] },
  rabbitmqctl: { "add_user|change_password|authenticate_user": operand(1) },
  nmcli: { "": after("password wifi-sec.psk") },
  wpa_passphrase: { "": operand(1) },
  net: { user: (args) => args.slice(1, 2).filter((arg) => !arg.startsWith("/")) },
  "cmdkey schtasks": { "": after("/pass: /rp") },
  security: { "add-generic-password|add-internet-password": option("-w"), "unlock-keychain": option("-p") },
  sudo: {
    "": (args, stdin) =>
      new Options(args, { valued: "-u -g -p", stopsAtOperand: true }).has("-S --stdin")
        ? firstLine(args, stdin)
        : [],
  },
  chpasswd: { "": halfAfter(":", lines) },
  "passwd smbpasswd kinit vncpasswd cryptsetup mkpasswd": { "": lines },
  "gpg gpg2": { "": given("--passphrase-fd", firstLine) },
};

const STORES: Roles = {
  gh: { "secret set": [option("-b --body"), lines] },
  glab: { "variable set": given("-m --masked", operand(1)) },
  "vault bao": {
    "put|patch|write": assignments,
    "login|unseal": (args) => operands(args, "").filter(isNoPair),
  },
  aws: {
    "ssm put-parameter": option("--value"),
    secretsmanager: option("--secret-string --secret-binary"),
    "configure set aws_secret_access_key|aws_session_token": operand(0),
  },
  az: { "keyvault secret set": option("--value"), "secret set": assignments },
  gcloud: { "secrets create|add": lines },
  "kubectl oc": { "create secret": halfAfter("=", option("--from-literal")) },
  "docker podman": { "secret create": lines },
  "wrangler firebase": { "secret|functions:secrets:set": lines },
  "vercel netlify": { "env add": lines, "env:set": given("--secret", operand(1)) },
  "fly flyctl supabase doppler infisical": { "secrets set": assignments, "secrets import": inputAssignments },
  doppler: { "secrets set": (args) => operand(1)(args, "").filter(isNoPair) },
  dotnet: { "user-secrets set": operand(1, "-p --project --id") },
  pulumi: { "config set": given("--secret", operand(1, "-s --stack")) },
  "pass gopass secret-tool keyring": { "insert|store|set": lines },
  "ansible-vault": { encrypt_string: [operand(0, "-n --name --vault-id --vault-password-file"), lines] },
  "npm yarn pnpm": { set: (args) => (/_auth|password|token/i.test(args[0] ?? "") ? args.slice(1, 2) : []) },
  cargo: { login: [operand(0, "--registry"), firstLine] },
  ngrok: { "authtoken|add-authtoken": operand(0) },
  "set-secret": { "": after("-secret") },
};

function isNoPair(word: string): boolean {
  return !word.includes("=");
}

/** With one of these, any program reads a secret from its standard input. */
const READS_SECRET = /^--(?:(?:password|token|secret|key|passphrase)-stdin|with-(?:token|api-key))$/;

interface Role {
  readonly kind: string;
  readonly subcommand: readonly (readonly string[])[];
  readonly pickers: readonly Picker[];
}

const ROLES = new Map<string, Role[]>();
for (const [kind, table] of Object.entries({ password: PASSWORDS, secret: STORES })) {
  for (const [programs, rows] of Object.entries(table)) {
    const roles = Object.entries(rows).map(([words, pickers]) => ({
      kind,
      subcommand: list(words).map((word) => word.split("|")),
      pickers: [pickers].flat(),
    }));
    for (const program of list(programs)) ROLES.set(program, [...(ROLES.get(program) ?? []), ...roles]);
  }
}

/** These are common, and take a secret only with a flag that few of their calls have. */
const RARE_FLAGS = new Map([
  ["sudo", /\s-\w{0,8}S|--stdin/],
  ["curl", /\s-\w{0,8}[uU]|--(?:proxy-)?user|--oauth2/],
]);
const ROLE_WORD = new RegExp(
  `(?<![\\w:-])(?:${[...ROLES.keys()].join("|")}|--[a-z]{3,10}-stdin|--with-[a-z-]{5,7})(?![\\w:-])`,
  "gi",
);

/** A quick test that spares most text a second reading by the shell reader. */
export function mayGiveSecretToProgram(text: string): boolean {
  if (!text.includes(" ")) return false;
  const words = new Set(matchesOf(text, ROLE_WORD).map(([word]) => word.toLowerCase()));
  if (words.size === 0) return false;
  const lowerCase = text.toLowerCase();
  const fits = ({ subcommand }: Role): boolean =>
    subcommand.every((alternatives) => alternatives.some((word) => lowerCase.includes(word)));
  const mayTakeSecret = (program: string): boolean =>
    RARE_FLAGS.get(program)?.test(text) ?? ROLES.get(program)?.some(fits) ?? false;
  return [...words].some((word) => mayTakeSecret(word) || READS_SECRET.test(word));
}

/** The values that this call hands over as a password, or for a secret store to keep. */
export function secretsGivenTo({ program, args, stdin }: Call): Secret[] {
  const piped = args.some((arg) => READS_SECRET.test(arg)) ? lines(args, stdin) : [];
  // In a Dockerfile, a CI step or a sentence, other words come before the program.
  const isPrefix = !ROLES.has(program) && programNamed(program) === undefined;
  const at = isPrefix ? args.findIndex((arg) => ROLES.has(baseName(arg))) : -1;
  const roles = ROLES.get(baseName(args[at] ?? program)) ?? [];
  return [
    ...piped.map((value) => ({ kind: "password", value })),
    ...roles.flatMap(({ kind, subcommand, pickers }) => {
      const rest = argumentsAfter(subcommand, args.slice(at + 1));
      return rest ? pickers.flatMap((pick) => pick(rest, stdin)).map((value) => ({ kind, value })) : [];
    }),
  ];
}

function argumentsAfter(
  subcommand: Role["subcommand"],
  args: readonly string[],
): readonly string[] | undefined {
  let rest = args;
  for (const alternatives of subcommand) {
    const at = rest.findIndex((arg) => alternatives.includes(arg.toLowerCase()));
    if (at < 0) return undefined;
    rest = rest.slice(at + 1);
  }
  return rest;
}
