import type { Feature } from "../../http/feature.ts";
import { deleteAccount, getAccount, updateAccount } from "./account.ts";
import { adminUpdateAccount } from "./admin.ts";
import { listDevices, logOutDevice } from "./devices/devices.ts";
import {
  answerDeviceLogin,
  deleteOldDeviceRequests,
  finishDeviceLogin,
  readDeviceLogin,
  startDeviceLogin,
} from "./devices/request.ts";
import { createKey, listKeys, revokeKey, rotateKey } from "./keys.ts";
import { deleteOldLogins, login, loginWithCode, logout } from "./login/routes.ts";
import { join, readInvitation } from "./members/links.ts";
import { changePassword, getProfile, updateProfile } from "./members/profile.ts";
import { inviteMember, listMembers, removeMember, resetMember, updateMember } from "./members/routes.ts";
import { listKeyNames } from "./names.ts";
import { ACCOUNT_DELETED, purgeAccount, purgeStrandedAccounts } from "./purge.ts";
import {
  confirmSecondFactor,
  removeSecondFactor,
  renewRecoveryCodes,
  startSecondFactor,
} from "./second-factor/routes.ts";
import { signup } from "./signup.ts";
import { deleteSso, getSso, setSso } from "./sso/settings.ts";
import { confirmSso, finishSso, linkSso, startSso } from "./sso/sign-in.ts";
import { getUsageSummary } from "./usage.ts";

export { ACCOUNT_ADMINISTERED } from "./admin.ts";
export { isUsable, type KeyTerms, usableKeys } from "./credentials.ts";
export { issueKey, keySchema } from "./keys.ts";
export { LOGIN_FAILED } from "./login/failures.ts";
export { withdrawFromMembers } from "./members/after-restore.ts";
export { isMemberOf, peopleOf, personSchema } from "./members/member.ts";
export { actorNames, actorNamesIn, type NameLookup } from "./names.ts";
export { usageSummaryFields, usageSummaryOf } from "./usage.ts";

export const accounts: Feature = {
  name: "Accounts",
  routes: [
    signup,
    login,
    loginWithCode,
    logout,
    changePassword,
    getAccount,
    updateAccount,
    deleteAccount,
    listMembers,
    inviteMember,
    updateMember,
    removeMember,
    resetMember,
    readInvitation,
    join,
    getProfile,
    updateProfile,
    startSecondFactor,
    confirmSecondFactor,
    renewRecoveryCodes,
    removeSecondFactor,
    getSso,
    setSso,
    deleteSso,
    startSso,
    linkSso,
    finishSso,
    confirmSso,
    startDeviceLogin,
    readDeviceLogin,
    answerDeviceLogin,
    finishDeviceLogin,
    listDevices,
    logOutDevice,
    listKeys,
    listKeyNames,
    createKey,
    rotateKey,
    revokeKey,
    getUsageSummary,
    adminUpdateAccount,
  ],
  work: { [ACCOUNT_DELETED]: (services, { accountId }) => purgeAccount(services, accountId) },
  cronJobs: { deleteOldLogins, deleteOldDeviceRequests, purgeStrandedAccounts },
};
