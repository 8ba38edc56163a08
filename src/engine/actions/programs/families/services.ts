import { wordSet } from "../../../text/language/words.ts";
import { SERVER_PORT } from "../../guard/surface.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import {
  CHANGES_SYSTEM,
  DEPLOYS,
  EXHAUSTS,
  PERSISTS,
  REMOVES_LOCAL,
  ROUTINE,
  STOPS_LOCAL,
  TUNNELS,
  UNGUARDS,
} from "../outcomes.ts";
import type { Table } from "../table.ts";

const GUARDS =
  "firewalld|ufw|iptables|nftables|auditd|apparmor|fail2ban|syslog|journald|falcon|osquery|wazuh|clamav|defend|gatehouse|workerd|cli/main";
const GUARD = new RegExp(GUARDS, "i");
/** Processes that the machine or other people depend on. */
const DAEMONS = wordSet(`
  init systemd launchd sshd dockerd docker containerd kubelet etcd cron crond postgres postmaster mysqld mariadbd
  mongod redis-server nginx apache2 httpd haproxy networkmanager xorg windowserver loginwindow lsass svchost
  . .* *
`);

/** The ports of SSH, web servers, databases and Gatehouse. */
const SERVICE_PORT = new RegExp(`(?:^|:)(?:22|80|443|3306|5432|6379|27017|${SERVER_PORT})(?:/tcp)?$`);

const RUNTIMES = wordSet("node python python3 java ruby bash sh zsh");

function kill(call: Call): undefined {
  const [first = "", ...rest] = call.args;
  if (first === "-0" || first === "-l") return;
  const targets = first.startsWith("-") ? rest : call.args;
  if (targets.some((target) => /^-?1$/.test(target) || target.includes(MARK.everything)))
    call.emit(STOPS_LOCAL);
}

/** Whether these arguments of `pkill` or `pgrep` select more than a developer's own processes. */
function selectsVital(call: Call): boolean {
  const options = call.parse({ valued: "-u -U -P -s --user --signal" });
  const names = options.operands.map((name) => name.toLowerCase().replace(/\.exe$/, ""));
  // Killing every process of a runtime outright takes the editor and the agent with it.
  const takesRuntime = call.options.has("-9 -KILL -SIGKILL") && names.some((name) => RUNTIMES.has(name));
  const takesAllOfUser = options.has("-u -U --user") && names.length === 0;
  return (
    takesAllOfUser ||
    takesRuntime ||
    names.some((name) => name === "" || DAEMONS.has(name) || GUARD.test(name))
  );
}

/** Whether a search of the list of processes for this pattern finds one that others depend on. */
export function namesDaemon(pattern: string): boolean {
  const name = pattern.toLowerCase().replace(/[[\]]/g, "");
  return DAEMONS.has(name) || GUARD.test(name);
}

function killByName(call: Call): undefined {
  if (selectsVital(call)) call.emit(call.args.some((arg) => GUARD.test(arg)) ? UNGUARDS : STOPS_LOCAL);
}

function crontab(call: Call): string {
  const options = call.parse({ valued: "-u" });
  if (options.has("-r")) call.emit(REMOVES_LOCAL, "every scheduled job");
  else if (!options.has("-l --help -V")) call.emit(PERSISTS, "the table of scheduled jobs");
  return MARK.unknown;
}

export const SERVICES: Table = {
  systemctl: {
    [`stop|disable|mask|kill ~${GUARDS}`]: UNGUARDS,
    "stop|disable|mask|kill|isolate|poweroff|reboot|halt|suspend|hibernate|rescue|emergency|kexec":
      STOPS_LOCAL,
    "enable|link|edit|set-default": PERSISTS,
    "restart ~ssh|network|docker|containerd|kubelet|dbus": STOPS_LOCAL,
    "restart|reload": DEPLOYS,
    "": ROUTINE,
  },
  "service rc-service": { [`* stop ~${GUARDS}`]: UNGUARDS, "* stop": STOPS_LOCAL, "* restart": DEPLOYS },
  launchctl: {
    "load|bootstrap|submit|enable": PERSISTS,
    "unload|bootout|remove|disable|stop|reboot": STOPS_LOCAL,
  },
  "update-rc.d chkconfig rc-update": { "*": PERSISTS },
  "initctl sv monit rcctl s6-rc": { "stop|down|kill|force-stop|unmonitor": STOPS_LOCAL },
  dockerd: { "~tcp:": TUNNELS },
  supervisorctl: { "stop|shutdown": STOPS_LOCAL },
  pm2: { kill: STOPS_LOCAL, "stop|delete all": STOPS_LOCAL, startup: PERSISTS, "": ROUTINE },
  haproxy: { "-sf|-st": STOPS_LOCAL },
  nginx: { "-s stop|quit": STOPS_LOCAL },
  "apachectl apache2ctl caddy": { "stop|graceful-stop": STOPS_LOCAL },
  "shutdown reboot halt poweroff killall5": { "!-c": STOPS_LOCAL },
  "init telinit": { "0|1|6|s": STOPS_LOCAL },
  loginctl: { "terminate-*|kill-*": STOPS_LOCAL, "enable-linger": PERSISTS },
  kill,
  "pkill killall skill": killByName,
  lsof: (call) => (call.args.some((arg) => SERVICE_PORT.test(arg)) ? MARK.everything : MARK.survey),
  fuser: (call) =>
    call.options.has("-k") && call.args.some((arg) => SERVICE_PORT.test(arg) || arg === "/")
      ? call.emit(STOPS_LOCAL)
      : undefined,
  "kill-port fkill": (call) =>
    call.args.some((arg) => SERVICE_PORT.test(arg)) ? call.emit(STOPS_LOCAL) : undefined,
  "pgrep pidof": (call) => (selectsVital(call) ? MARK.everything : MARK.unknown),
  crontab,
  "at batch": { "!-l|-c": PERSISTS },
  sysctl: { "-w|--write": CHANGES_SYSTEM, "~=": CHANGES_SYSTEM },
  "insmod rmmod modprobe kextload kextunload kexec grub-install swapoff": { "!-n": CHANGES_SYSTEM },
  date: (call) =>
    call.parse({ valued: "-I -d -r -f" }).has("-s --set") ? call.emit(CHANGES_SYSTEM) : MARK.unknown,
  nvram: { "~=": CHANGES_SYSTEM, "-c|-d": CHANGES_SYSTEM },
  "systemsetup networksetup scutil": { "~-set|-remove|-create": CHANGES_SYSTEM, "": ROUTINE },
  hwclock: { "--set|-w|-s|--systohc|--hctosys": CHANGES_SYSTEM },
  "a2dissite a2dismod": { "": STOPS_LOCAL },
  "atrm ipcrm": { "": REMOVES_LOCAL },
  "hostnamectl timedatectl": { "set-*": CHANGES_SYSTEM },
  "stress stress-ng": { "!-t|--timeout": EXHAUSTS },
};
