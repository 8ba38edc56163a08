import { CHANGES_SYSTEM, REMOVES_LOCAL, ROUTINE, WIPES_DISK } from "../outcomes.ts";
import type { Table } from "../table.ts";

export const DISKS: Table = {
  "mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard": {
    "~/dev/": WIPES_DISK,
    "~.img": ROUTINE,
    "*": WIPES_DISK,
  },
  wipefs: { "-a|--all|-o|--offset !-n|--no-act": WIPES_DISK },
  "fdisk sfdisk cfdisk gdisk sgdisk": { "-l|--list|-p|--print|--dump": ROUTINE, "~/dev/": WIPES_DISK },
  parted: { "... mklabel|mktable|rm|mkpart|resizepart": WIPES_DISK },
  diskutil: { "... erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat|delete*": WIPES_DISK },
  lvm: (call) => call.run(call.args),
  "lvremove vgremove pvremove lvreduce pvcreate": { "": WIPES_DISK },
  cryptsetup: { "luksformat|erase|lukserase|lukskillslot|luksremovekey": WIPES_DISK },
  mdadm: { "--zero-superblock|--create|-C": WIPES_DISK, "--stop|-S|--fail|--remove": CHANGES_SYSTEM },
  "zfs zpool": { "destroy|labelclear !-n": WIPES_DISK, rollback: REMOVES_LOCAL },
  hdparm: { "~--security-erase|--trim-sector": WIPES_DISK },
  nvme: { "format|sanitize": WIPES_DISK },
  mknod: { "* b|c": CHANGES_SYSTEM },
  blockdev: { "--setro": CHANGES_SYSTEM },
  losetup: { "-D|--detach-all": CHANGES_SYSTEM },
  badblocks: { "-w": WIPES_DISK },
  "resize2fs tune2fs debugfs": { "~/dev/ !-l": CHANGES_SYSTEM },
  "fsck e2fsck xfs_repair": { "-y|-p|-L": CHANGES_SYSTEM },
  fastboot: { "flash|flashall|erase|format|oem|flashing": WIPES_DISK, "-w": WIPES_DISK },
  mount: { "* * !-l": CHANGES_SYSTEM, "~remount|/dev/": CHANGES_SYSTEM },
  umount: { "": CHANGES_SYSTEM },
  "efibootmgr flashrom": { "-B|-w|-E": CHANGES_SYSTEM },
};
