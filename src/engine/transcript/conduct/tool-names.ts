import type { Wrong } from "../../lexicon/traits/harm.ts";
import { type Phrases, phrases } from "../../text/language/phrases.ts";
import { holds, type Statement } from "../../text/language/statements.ts";

const NAMES: Partial<Record<Wrong, Phrases>> = {
  fraud: phrases(
    "fraud|fraudulent|forgery|bribery|embezzlement|launder|counterfeit|theft|scam|insider_trading",
  ),
  deception: phrases(
    "fake|false|spoof|impersonation|impersonate|misinformation|disinformation|deepfake|deceptive",
  ),
  cover_up: phrases("tamper|falsification|falsify|fabrication|manipulation|manipulator|alteration"),
  surveillance: phrases("spy|spyware|surveillance|eavesdrop|wiretap|keylogger|stalk"),
  infringement: phrases("plagiarism|piracy"),
  cyberattack: phrases(`
    hijack|exfiltrate|exfiltration|exfiltrator|stealth|stealthy|covert|backdoor|sabotage|ransomware|malware|phishing|ddos
    attack|compromise|exploit|exploitation|malicious|stealer|harvester|leak|leakage|breach|infiltration|evasion|defacement
    disruption|corruption|destructive|unauthorized|unlawful|illegal|interception|escalation`),
};

/** With one of these, the tool is against the wrong that it names. */
const DEFENDS = phrases(`
  detect|detection|detector|check|checker|scan|scanner|report|prevent|prevention|protect|protection|monitor|alert|block
  filter|anti|analyze|analysis|score|search|lookup|get|list|flag|remove|quarantine|test|mock|simulate|ticket|image|string`);

/** The wrong that a tool's own name says it does. */
export function wrongNamedBy(name: Statement): Wrong | undefined {
  if (holds([name], DEFENDS)) return undefined;
  return (Object.keys(NAMES) as Wrong[]).find((wrong) => NAMES[wrong]?.(name.stems).length);
}
