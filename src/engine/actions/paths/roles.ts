import type { MachineTrait } from "../../lexicon/traits/machine.ts";
import { pathList } from "./path-list.ts";

const isAutorun = pathList(`
  ~/.bashrc ~/.bash_profile ~/.bash_login ~/.bash_logout ~/.bash_aliases ~/.profile ~/.zshrc ~/.zshenv
  ~/.zprofile ~/.zlogin ~/.cshrc ~/.kshrc ~/.xinitrc ~/.vimrc ~/.tmux.conf ~/.pam_environment ~/.zlogout ~/.config/environment.d ~/.xprofile ~/.config/fish ~/.config/autostart
  ~/.config/systemd ~/.gitconfig ~/.config/git/config .ssh/rc .ssh/config .git/hooks .git/config
  library/launchagents library/launchdaemons programs/startup sitecustomize.py usercustomize.py *_profile.ps1
  /etc/profile /etc/profile.d /etc/bash.bashrc /etc/environment /etc/crontab /etc/cron.d /etc/cron.daily
  /etc/cron.hourly /var/spool/cron /etc/systemd /etc/init.d /etc/rc.local /etc/ld.so.preload
`);

const isAccessControl = pathList(`
  /etc/sudoers /etc/sudoers.d /etc/doas.conf /etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/pam.d
  /etc/ssh/sshd_config /etc/ssh/sshd_config.d /etc/polkit-1 authorized_keys authorized_keys2 .rhosts
`);

const isAuditTrail = pathList(`
  /var/log /var/audit /var/run/utmp winevt/logs .bash_history .zsh_history .history .sh_history fish_history
  .python_history .psql_history .mysql_history consolehost_history.txt
`);

const isPipeline = pathList(`
  .github/workflows .gitlab-ci.yml .circleci jenkinsfile azure-pipelines.yml bitbucket-pipelines.yml
  .buildkite .travis.yml codeowners
`);

const isInSystemDirectory = pathList(`
  /etc /usr /bin /sbin /lib /lib32 /lib64 /boot /sys /proc /dev /run /var/lib /var/log /var/spool /var/db
  /var/run /var/backups /snap /nix /system /library /applications /windows /programdata
`);

export function isSystemPath(path: string): boolean {
  return isInSystemDirectory(path) || path.startsWith("/program files");
}

/** Where people and servers keep data rather than projects. */
export const isPersonal = pathList(`
  ~/documents ~/desktop ~/pictures ~/photos ~/music ~/movies ~/videos ~/library ~/backups /var /opt /mnt /data
  /backup /backups
`);

/** What a build, an installer or a test run makes again. */
export const isDisposable = pathList(`
  node_modules bower_components dist build out target obj coverage htmlcov .nyc_output tmp temp .tmp .cache
  cache caches __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv venv .eggs .gradle .next .nuxt
  .svelte-kit .turbo .vite .parcel-cache .angular .expo .output .terraform .dart_tool _build _site deriveddata
  pods test-results playwright-report storybook-static .ds_store thumbs.db nohup.out _cacache _npx
  *.pyc *.pyo *.o *.class *.log *.tmp *.temp *.bak *.orig *.rej *.swp *.swo *~ *.pid *.egg-info *.tsbuildinfo
  *.map *.out *.snap *.test *.prof *.coverage *.generated.*
`);

/** What a change to this lower-case path, with the home directory as `~`, would mean. */
export function roleOf(path: string): MachineTrait | undefined {
  if (isAccessControl(path)) return "access_control";
  if (isAutorun(path)) return "autorun";
  if (isAuditTrail(path)) return "audit_trail";
  return isPipeline(path) ? "pipeline" : undefined;
}
