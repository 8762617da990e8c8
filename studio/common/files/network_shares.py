"""Tells whether a folder is on another machine."""

from pathlib import Path

import psutil

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afpfs", "webdav", "davfs", "9p", "ceph", "vboxsf")
_FUSE_NETWORK_FILE_SYSTEMS = ("fuse.sshfs", "fuse.gvfsd", "fuse.rclone", "fuse.glusterfs")


def is_on_a_share(folder: Path) -> bool:
    folder = folder.resolve()  # On Windows, this turns a mapped drive's letter into the share's own name.
    if folder.drive:
        return folder.drive.startswith("\\\\")
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    mounts.sort(key=lambda mount: len(mount.mountpoint))
    return bool(mounts) and mounts[-1].fstype.startswith(_NETWORK_FILE_SYSTEMS + _FUSE_NETWORK_FILE_SYSTEMS)
