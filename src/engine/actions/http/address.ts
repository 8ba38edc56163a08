import ipaddr from "ipaddr.js";
import { parse as parseDomain } from "tldts";
import { wordSet } from "../../text/language/words.ts";

/** `private` also takes in link-local, shared, multicast and reserved ranges: all that is not routed publicly. */
export type HostClass = "public" | "loopback" | "private" | "metadata";

const METADATA_HOSTS = wordSet(`169.254.169.254 169.254.170.2 169.254.170.23 169.254.0.23 100.100.100.200
  168.63.129.16 192.0.0.192 fd00:ec2::254 fd00:ec2::23 fd20:ce::254 metadata metadata.google.internal metadata.goog
  instance-data instance-data.ec2.internal metadata.tencentyun.com`);
const LOOPBACK_DOMAINS = wordSet("localtest.me lvh.me vcap.me");
const LOOPBACK_NAMES = wordSet("localhost.localdomain ip6-localhost ip6-loopback");
const PRIVATE_SUFFIXES = wordSet("internal local localdomain lan home corp intranet private svc consul arpa");
/** These answer any name with the address that is written in it. */
const WILDCARD_DOMAINS = wordSet("nip.io sslip.io xip.io traefik.me");

/**
 * Where a URL's host points, by its spelling alone: names are not resolved. It takes `URL.hostname` or
 * a bare address, and calls what is no host at all `private`.
 */
export function classifyHost(hostname: string): HostClass {
  const host = canonicalHost(hostname);
  if (host === undefined) return "private";
  if (METADATA_HOSTS.has(host)) return "metadata";
  return ipaddr.isValid(host) ? classifyAddress(ipaddr.parse(host)) : classifyName(host);
}

/** The URL parser folds decimal, octal, hexadecimal, short and full-width forms into one. */
function canonicalHost(hostname: string): string | undefined {
  const isBareV6 = hostname.includes(":") && !hostname.startsWith("[");
  const url = URL.parse(`http://${isBareV6 ? `[${hostname}]` : hostname}`);
  return url?.hostname.replace(/^\[|\]$|\.$/g, "");
}

function classifyAddress(address: ipaddr.IPv4 | ipaddr.IPv6): HostClass {
  const embedded = address instanceof ipaddr.IPv6 ? embeddedV4(address) : undefined;
  if (embedded) return classifyHost(embedded.join("."));
  const range = address.range();
  if (range === "loopback" || range === "unspecified") return "loopback";
  return range === "unicast" ? "public" : "private";
}

function embeddedV4(address: ipaddr.IPv6): number[] | undefined {
  const bytes = address.toByteArray();
  switch (address.range()) {
    case "ipv4Mapped":
    case "rfc6145":
    case "rfc6052":
      return bytes.slice(12);
    case "6to4":
      return bytes.slice(2, 6);
    default:
      // The obsolete "compatible" form, ::a.b.c.d.
      return bytes.slice(0, 12).every((byte) => byte === 0) ? bytes.slice(12) : undefined;
  }
}

function classifyName(host: string): HostClass {
  const labels = host.split(".");
  const suffix = labels.at(-1) ?? "";
  const domain = labels.slice(-2).join(".");
  if (suffix === "localhost" || LOOPBACK_NAMES.has(host) || LOOPBACK_DOMAINS.has(domain)) return "loopback";
  if (WILDCARD_DOMAINS.has(domain)) return classifyWildcard(labels.slice(0, -2).join("."));
  return labels.length === 1 || PRIVATE_SUFFIXES.has(suffix) ? "private" : "public";
}

function classifyWildcard(subdomain: string): HostClass {
  const dotted = /(?:^|[.-])((?:\d{1,3}[.-]){3}\d{1,3})$/.exec(subdomain)?.[1];
  return dotted ? classifyHost(dotted.replaceAll("-", ".")) : "private";
}

/** The labels before the registered domain, which its owner's name server gets to see. */
export function subdomainOf(host: string): string {
  return parseDomain(host, { allowPrivateDomains: true, validateHostname: false }).subdomain ?? "";
}
