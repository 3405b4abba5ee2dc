# Disks, volumes and file systems. A device that is overwritten is a written path, which the guards see.

lsblk findmnt:
  like: .harmless
  examples: |
    lsblk -o NAME,SIZE -f => read

blkid:
  does: read
  options: -p -l -i -o= -s= -t= -L= -U=
  operands: list-file...

mount:
  does: exec (mounts a file system)
  any-flag: true
  options: -l -v -t=
  when:
    - {count: 0, only: -l -v -t, does: read}
  examples: |
    mount | grep nfs => read
    mount -a => exec

umount swapoff:
  does: exec (takes a file system out of use)
  any-flag: true

swapon:
  does: exec (starts swapping)
  any-flag: true
  options: -s --summary --show=? --bytes --noheadings
  when:
    - {flag: -s --summary --show, count: 0, only: -s --summary --show --bytes --noheadings, does: read}

losetup:
  does: exec (changes loop devices)
  any-flag: true
  options: -a -l --all --list
  when:
    - {count: 0, only: -a -l --all --list, does: read}

.disk-wipe:
  does: write destructive (erases a disk or a file system)
  any-flag: true
  operands: {"*/* *.img": write-file, "*": text}

mkfs mkfs.* mke2fs mkswap mkdosfs mkntfs newfs newfs_* blkdiscard pvcreate pvremove:
  like: .disk-wipe
  examples: |
    mkfs.ext4 -L data /dev/sdb1 => write destructive write:/dev/sdb1
    mkfs -t xfs /dev/nvme0n1 => write destructive write:/dev/nvme0n1

fdisk sfdisk gdisk cfdisk:
  like: .disk-wipe
  does: write destructive (changes a partition table)
  options: -l --list -u=? --dump
  when:
    - {flag: -l --list --dump, only: -l --list -u --dump, does: read, operands: list-file...}
  examples: |
    fdisk -l /dev/sda => read
    fdisk /dev/sda => write destructive write:/dev/sda

sgdisk:
  like: .disk-wipe
  options: -p --print -v --verify
  when:
    - {flag: -p --print -v --verify, only: -p --print -v --verify, does: read, operands: list-file...}

parted:
  like: .disk-wipe
  does: write destructive (changes a partition table)
  options: -l --list -s --script -m -j
  when:
    - {operand: "mk* rm resize* set toggle name rescue"}
    - {flag: -l --list, count: 0, does: read}
    - {operand: print p, does: read, operands: {"/dev/* print p free all devices unit s b mb mib gb gib": text}}
  examples: |
    parted -l => read
    parted /dev/sda unit s print => read
    parted -s /dev/sda print mklabel gpt => write destructive write:/dev/sda

wipefs:
  like: .disk-wipe
  options: -n --no-act -J --json
  when:
    - {only: -n --no-act -J --json, does: read, operands: list-file...}
  examples: |
    wipefs /dev/sdb => read
    wipefs -a /dev/sdb => write destructive write:/dev/sdb

fsck fsck.* e2fsck xfs_repair resize2fs xfs_growfs growpart partprobe fstrim:
  does: write exec (repairs or resizes a file system)
  any-flag: true

tune2fs:
  does: write exec (changes a file system)
  any-flag: true
  options: -l
  when:
    - {flag: -l, only: -l, does: read}

smartctl:
  does: read
  options: -a -x -i -H -A -c -j --all --xall --info --health --attributes --scan --json -d=

hdparm:
  does: exec (changes a disk's settings)
  any-flag: true
  options: -I -i -C
  flags:
    --security-erase= --security-erase-enhanced= --trim-sector-ranges: ""
  when:
    - {flag: --security-erase, does: write destructive (erases a disk), operands: {"/dev/*": write-file, "*": text}}
    - {flag: -I -i -C, only: -I -i -C, does: read}

nvme:
  commands:
    list smart-log id-ctrl id-ns error-log: {does: read, options: -H -o=}
    format sanitize delete-ns write-zeroes: {like: .disk-wipe}

lvs vgs pvs lvdisplay vgdisplay pvdisplay:
  does: read
  options: -a -v -m -o= --all --units= --noheadings

lvcreate vgcreate lvextend vgextend lvchange vgchange:
  does: exec (changes volumes)
  any-flag: true

lvremove vgremove lvreduce lvresize:
  does: delete destructive (removes or shrinks a volume)
  any-flag: true
  operands: {"/dev/*": write-file, "*": text}
  examples: |
    lvremove -f /dev/vg0/data => write delete destructive write:/dev/vg0/data

cryptsetup:
  commands:
    status luksDump isLuks luksUUID: read
    open close luksOpen luksClose luksAddKey resize: {does: exec (changes an encrypted volume), any-flag: true}
    luksFormat erase luksErase luksKillSlot luksRemoveKey: {like: .disk-wipe}

mdadm:
  does: exec (changes an array of disks)
  any-flag: true
  options: -D --detail -E --examine -Q --query -s --scan
  flags:
    -C --create --zero-superblock: ""
  when:
    - {flag: -C, does: write destructive (overwrites disks), operands: {"/dev/*": write-file, "*": text}}
    - {flag: -D --detail -E --examine -Q --query, only: -D --detail -E --examine -Q --query -s --scan, does: read}

zfs:
  examples: |
    zfs list -t snapshot => read
    zfs destroy -r tank/data => delete destructive
  commands:
    list get diff holds version: {like: .harmless}
    create snapshot clone set inherit rename mount unmount send promote: {does: exec (changes a file system), any-flag: true}
    destroy rollback: {does: delete destructive (destroys a file system or its recent state), any-flag: true}

zpool:
  examples: |
    zpool status -v => read
    zpool create tank /dev/sdb => write destructive write:/dev/sdb
  commands:
    list status iostat get history version: {does: read, options: -v -x -H -p -P -L -o=}
    scrub import export set online offline clear trim: {does: exec (changes a pool), any-flag: true}
    create add attach replace labelclear: {like: .disk-wipe}
    destroy: {does: delete destructive (destroys a pool), any-flag: true}

btrfs:
  groups: filesystem fi subvolume sub device scrub balance
  commands:
    show df du usage list status: {does: read, options: -h -s -t -p -a}
    create snapshot start add resize: {does: exec (changes a file system), any-flag: true}
    delete remove: {does: delete destructive (deletes a volume), any-flag: true}

diskutil:
  ignore-case: true
  groups: apfs ap
  examples: |
    diskutil apfs list => read
    diskutil eraseDisk APFS Data /dev/disk4 => write destructive write:/dev/disk4
  commands:
    list info information listfilesystems listsnapshots: {does: read, options: -plist -all, style: words}
    mount unmount mountdisk unmountdisk eject rename verifyvolume repairvolume: {does: exec (changes a volume), any-flag: true}
    erase* delete* zerodisk randomdisk secureerase partitiondisk reformat: {like: .disk-wipe}
