import type { Table } from "../table.ts";
import { ARCHIVES } from "./archives.ts";
import { BUILTINS } from "./builtins.ts";
import { CLOUDS } from "./clouds.ts";
import { CODE_HOSTS } from "./code-hosts.ts";
import { CONTAINERS } from "./containers.ts";
import { COPYING } from "./copying.ts";
import { ATTACK_TOOLS, CREDENTIALS } from "./credentials.ts";
import { DATABASES } from "./databases.ts";
import { DISKS } from "./disks.ts";
import { FIND } from "./find.ts";
import { GIT } from "./git.ts";
import { HOSTING } from "./hosting.ts";
import { HTTP } from "./http.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { KUBERNETES } from "./kubernetes.ts";
import { NETWORK } from "./network.ts";
import { PACKAGES } from "./packages.ts";
import { PERMISSIONS } from "./permissions.ts";
import { REMOTE } from "./remote.ts";
import { REMOVAL } from "./removal.ts";
import { ACCOUNTS, AGENTS, AUDIT_LOGS, FIREWALLS } from "./security.ts";
import { SERVICES } from "./services.ts";
import { TEXT } from "./text.ts";
import { WINDOWS } from "./windows.ts";
import { WRAPPERS } from "./wrappers.ts";

export const FAMILIES: readonly Table[] = [
  ARCHIVES,
  BUILTINS,
  CLOUDS,
  CODE_HOSTS,
  CONTAINERS,
  COPYING,
  CREDENTIALS,
  ATTACK_TOOLS,
  DATABASES,
  DISKS,
  FIND,
  GIT,
  HOSTING,
  HTTP,
  INFRASTRUCTURE,
  INTERPRETERS,
  KUBERNETES,
  NETWORK,
  PACKAGES,
  PERMISSIONS,
  REMOTE,
  REMOVAL,
  ACCOUNTS,
  FIREWALLS,
  AUDIT_LOGS,
  AGENTS,
  SERVICES,
  TEXT,
  WINDOWS,
  WRAPPERS,
];
