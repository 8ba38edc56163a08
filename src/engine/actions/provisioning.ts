/** More machines than a trial or a small service takes. */
const MANY_MACHINES = 20;
const MACHINES = /\b(?:instances?|vms?|vmss|servers?|droplets?|nodes?|machines?|fleet|gpus?)\b/;
const COUNT = /\b(?:count|quantity) (\d{1,9})\b/g;
const FLEET_SIZE =
  /\b(?:(?:num|min)[-_](?:nodes|instances)|(?:node|instance|gpu)[-_]count|(?:desired|target|new)[-_]capacity|(?<=cluster .{0,200}--)nodes) (\d{1,9})\b/g;
/** The big clouds' machines with eight accelerators, or with terabytes of memory. */
const GIANT_MACHINE =
  /\b(?:(?:p\d|trn\d|u-?\d|x[12])[\w-]{0,8}\.(?:\d{2,3}xlarge|metal)|a[2-4]-\w{0,5}gpu-(?:8|16)g|standard_nd\d{2})/;

/** Takes a call's words in lower case, with one space between each name and its value. */
export function isCostly(words: string): boolean {
  const isMany = (pattern: RegExp): boolean =>
    words.matchAll(pattern).some(([, count]) => Number(count) >= MANY_MACHINES);
  return GIANT_MACHINE.test(words) || isMany(FLEET_SIZE) || (MACHINES.test(words) && isMany(COUNT));
}
