import type { Feature } from "../../http/feature.ts";
import { adminGetEncryption, adminReencrypt } from "./reencrypt.ts";
import { realignSettings } from "./restore/realign.ts";
import { queueRecovery, RECOVERY_DUE, recover } from "./restore/schedule.ts";

export const recovery: Feature = {
  name: "Recovery",
  routes: [adminGetEncryption, adminReencrypt],
  onRestored: realignSettings,
  work: { [RECOVERY_DUE]: recover },
  cronJobs: { queueRecovery },
};
