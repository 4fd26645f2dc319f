"""For root: `as_user.py UID FOLDER... -- COMMAND...` runs a command as an ordinary user.

The folders may lie below one that is closed to that user, such as /root. In a mount namespace of
its own, an empty folder is laid over the closed one and they are bound into it, so no permission
changes and no other process sees a difference.
"""

import ctypes
import os
import stat
import sys
from pathlib import Path

CLONE_NEWNS, MS_BIND, MS_REC, MS_PRIVATE = 0x20000, 0x1000, 0x4000, 0x40000
libc = ctypes.CDLL(None, use_errno=True)


def check(result):
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def mount(source, target, kind, flags):
    check(libc.mount(os.fsencode(source), os.fsencode(target), kind, flags, None))


def main(uid, folders, command):
    here = Path.cwd()
    check(libc.unshare(CLONE_NEWNS))
    mount("none", "/", None, MS_REC | MS_PRIVATE)
    os.umask(0o022)
    handles = {folder: os.open(folder, os.O_PATH) for folder in sorted(folders)}
    for folder in handles:
        for parent in reversed(folder.parents):
            if parent.exists() and not parent.stat().st_mode & stat.S_IXOTH:
                mount("tmpfs", parent, b"tmpfs", 0)
    for folder, handle in handles.items():
        if not folder.exists():
            folder.mkdir(parents=True)
            mount(f"/proc/self/fd/{handle}", folder, None, MS_BIND)
    os.chdir(here)
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)
    os.execvp(command[0], command)


if __name__ == "__main__":
    split = sys.argv.index("--")
    main(int(sys.argv[1]), list(map(Path, sys.argv[2:split])), sys.argv[split + 1 :])
