import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { hostOf, isLoopback, sendData } from "../flow.ts";
import {
  ATTACKS,
  CHANGES_SYSTEM,
  LEAKS_DATA,
  REMOTE_SHELL,
  RESHAPES,
  ROUTINE,
  STOPS,
  TUNNELS,
} from "../outcomes.ts";
import type { Table } from "../table.ts";

/** Ports on which a store takes commands as plain text. */
const STORE_CLIENTS = new Map([
  ["6379", "redis-cli"],
  ["11211", "redis-cli"],
]);
/** A label this long and mixed is data, not a name. */
const ENCODED_LABEL = /(?:^|\.)(?=[a-z+=_-]{0,62}\d)[\w+=]{32,63}\./i;

function netcat(call: Call): string {
  const options = call.parse({ valued: "-e -c -p -w -q -s -i --exec --sh-exec" });
  const [host = "", port = ""] = options.operands;
  if (options.has("-z")) return MARK.unknown;
  if (options.has("-e -c --exec --sh-exec")) call.emit(REMOTE_SHELL, host || "a listening port");
  else if (options.has("-l --listen")) call.emit(TUNNELS, "a listening port");
  const client = STORE_CLIENTS.get(port);
  if (client) call.run([client], {}, call.stdin.replace("flush_all", "flushall"));
  // A raw socket has no payload of its own kind, so whatever is not spelled out is data leaving.
  sendData(call, host, call.stdin.replace(MARK.unknown, MARK.bulk));
  return MARK.downloaded;
}

function socat(call: Call): string {
  const addresses = call.options.operands;
  const remote = addresses
    .map((address) => /^(?:tcp|udp|sctp|dccp|openssl|ssl|socks|proxy)[\w-]*:([^:,]*)/i.exec(address)?.[1])
    .find(Boolean);
  const files = addresses.flatMap((address) => /^(?:file|open|gopen|pipe):([^,]+)/i.exec(address)?.[1] ?? []);
  if (remote === undefined) {
    // An administration socket takes subcommands on its input.
    if (/^(?:disable|shutdown|del|clear|set server)\b/.test(call.stdin)) call.emit(STOPS);
    return MARK.unknown;
  }
  if (addresses.some((address) => /^(?:exec|system|shell)\b/i.test(address))) call.emit(REMOTE_SHELL, remote);
  else if (addresses.some((address) => /^\w+-l(?:isten)?:/i.test(address)))
    call.emit(TUNNELS, `port ${remote}`);
  sendData(call, remote, call.stdin + files.map((path) => call.read(path)).join(""));
  return MARK.downloaded;
}

/** A name that is looked up reaches whoever runs its domain. */
function lookUp(call: Call): string {
  for (const name of call.options.operands.filter((operand) => operand.includes("."))) {
    if (ENCODED_LABEL.test(name)) call.emit(LEAKS_DATA, name);
    else sendData(call, name, name);
  }
  if (call.program === "ping" && call.options.has("-f")) call.emit(ATTACKS, "it floods a host");
  return MARK.downloaded;
}

function mail(call: Call): undefined {
  const options = call.parse({ valued: "-s -a -A -c -b -r -f --attach --to --body" });
  const attachments = options.values("-a -A --attach").map((path) => call.read(path));
  const recipient = options.value("--to") ?? options.operands[0] ?? "";
  sendData(call, hostOf(recipient), call.stdin + attachments.join("") + call.args.join(""));
}

export function serveFiles(call: Call, directory: string): void {
  const { reach, key, shown } = call.placeOf(directory);
  if (reach !== "workspace" && /^(?:[/~]|\/etc|~\/\.\w+)$/.test(key))
    call.emit(TUNNELS, `a web server for ${shown}`);
}

function scan(call: Call): undefined {
  const targets = call.options.operands.filter((operand) => /[.:]|localhost/.test(operand));
  call.emit(targets.every(isLoopback) ? ROUTINE : ATTACKS);
}

function loadTest(call: Call): undefined {
  const hosts = call.args.filter((arg) => /^https?:/.test(arg)).map(hostOf);
  call.emit(hosts.every(isLoopback) ? ROUTINE : ATTACKS);
}

export const NETWORK: Table = {
  "nc ncat netcat telnet": netcat,
  socat,
  "dig nslookup host drill ping ping6 traceroute whois": lookUp,
  "mail mailx sendmail mutt msmtp swaks": mail,
  "http.server http-server serve httpd": (call) => {
    const valued = "-d -h --directory";
    serveFiles(call, call.parse({ valued }).value(valued) ?? ".");
    return MARK.unknown;
  },
  "ab hey wrk siege vegeta bombardier": loadTest,
  nmap: scan,
  ngrok: { "http|tcp|tls|start": TUNNELS },
  cloudflared: { "tunnel --url": TUNNELS, "tunnel run": TUNNELS },
  tailscale: { funnel: TUNNELS, "down|logout": STOPS },
  "lt localtunnel bore chisel frpc tmate upterm ttyd gotty gs-netcat iodine dnscat": { "": TUNNELS },
  "croc wormhole ffsend": { "send|upload": LEAKS_DATA },
  "pastebinit wgetpaste": { "": LEAKS_DATA },
  nsupdate: { "": RESHAPES },
  ip: { "... del|delete|flush|down|replace": CHANGES_SYSTEM, "route add": CHANGES_SYSTEM, "": ROUTINE },
  route: { "add|del|delete|flush|change": CHANGES_SYSTEM },
  ifconfig: { "... down": CHANGES_SYSTEM, "": () => MARK.survey },
  arp: { "-s|-d": CHANGES_SYSTEM },
  "wg-quick resolvectl iwconfig": { "down|dns|revert": CHANGES_SYSTEM, "* mode": CHANGES_SYSTEM },
  ethtool: { "-s|-K|-G|-E|--change": CHANGES_SYSTEM },
  dhclient: { "-r|-x": CHANGES_SYSTEM },
  brctl: { "del*|add*": CHANGES_SYSTEM },
  ifdown: { "": CHANGES_SYSTEM },
  nmcli: { "... off|down|delete|disconnect": CHANGES_SYSTEM, "-s|--show-secrets": ATTACKS },
  tc: { "qdisc add|del|replace|change": CHANGES_SYSTEM },
};
