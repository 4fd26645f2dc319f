"""The system calls that confined code may make. Landlock guards files; this guards the rest.

Whatever is not listed fails, so a call that a newer kernel adds is refused too.
"""

import ctypes
import errno
import fcntl
import mmap
import os
import select
import socket
import struct
import tempfile
import termios
from collections.abc import Callable
from functools import cache

import pyseccomp as seccomp

_ALLOWED = """
    access alarm arch_prctl brk capget chdir clock_getres clock_gettime clock_nanosleep close
    copy_file_range creat dup dup2 dup3 epoll_create epoll_create1 epoll_ctl
    epoll_pwait epoll_pwait2 epoll_wait eventfd eventfd2 execve exit exit_group faccessat
    faccessat2 fadvise64 fchdir fdatasync fstat fstatfs fsync ftruncate futex get_mempolicy getcpu
    getcwd getdents getdents64 getegid geteuid getgid getgroups getitimer getpeername getpgid
    getpgrp getpid getppid getpriority getrandom getresgid getresuid getrlimit getrusage getsid
    getsockname getsockopt gettid gettimeofday getuid link linkat lseek lstat madvise membarrier
    mkdir mkdirat mprotect mremap msync munmap nanosleep newfstatat pause pipe pipe2 poll
    ppoll pread64 preadv pselect6 pwrite64 pwritev read readlink readlinkat readv recvfrom recvmsg
    rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigpending rt_sigprocmask
    rt_sigreturn rt_sigsuspend rt_sigtimedwait sched_get_priority_max sched_get_priority_min
    sched_getaffinity sched_getparam sched_getscheduler sched_yield select sendfile sendto
    set_robust_list set_tid_address setitimer setsockopt shutdown sigaltstack stat statfs statx
    symlink symlinkat sysinfo time timer_create timer_delete timer_settime times umask uname
    unlink unlinkat wait4 waitid write writev
"""
# These do nothing and report success. Landlock can't confine the first kinds, which
# `shutil.copy` and ZeroMQ need; the last two would let a process leave the group that is killed.
_IGNORED = """
    chmod fchmod fchmodat utime utimes utimensat futimesat listxattr llistxattr flistxattr flock
    sched_setparam sched_setscheduler setpgid setsid
"""
_REFUSED = "socket connect bind listen accept accept4 truncate"
STARTS = ("clone", "fork", "vfork")
SIGNALS = ("kill", "tgkill")

_FCNTLS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC),
    *(fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL),
    *(fcntl.F_GETLK, fcntl.F_SETLK),
)
_IOCTLS = (termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX, termios.TCGETS)
_PR_SET_NAME = 15
_CLONE_PARENT_OR_NAMESPACE, _CLONE_FILES, _CLONE_THREAD = 0x7E028000, 0x400, 0x10000
_CLOSE_RANGE_UNSHARE = 2

# The limit on open files. It is also the one descriptor that may pass on others, which is needed
# once, for the listener: when it has been closed, the limit keeps it from being opened again.
OPEN_FILES = 255

# From linux/seccomp.h.
_SET_MODE_FILTER, _FLAG_NEW_LISTENER, _FLAG_CONTINUE = 1, 8, 1
_IOCTL_RECEIVE, _IOCTL_SEND = 0xC0502100, 0xC0182101
_REQUEST, _RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")

libc = ctypes.CDLL(None, use_errno=True)


@cache
def _number(name: str) -> int:
    return seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)


def program(may_listen: bool) -> bytes:
    """The compiled filter. `may_listen` lets a Jupyter kernel serve on Unix sockets."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))

    def add(action: int, name: str, *conditions: seccomp.Arg) -> None:
        # Not every processor has every call.
        if _number(name) >= 0:
            rules.add_rule(action, name, *conditions)

    def masked(argument: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    listening = ["socket", "bind", "listen", "accept", "accept4"] if may_listen else []
    for name in _ALLOWED.split() + listening[1:]:
        add(seccomp.ALLOW, name)
    for name in _IGNORED.split():
        add(seccomp.ERRNO(0), name)
    for name in set(_REFUSED.split()) - set(listening):
        add(seccomp.ERRNO(errno.EPERM), name)
    # Only connected streams: a datagram socket could still send to any address.
    unix_stream = masked(0, 0xFFFFFFFF, socket.AF_UNIX), masked(1, 0xF, socket.SOCK_STREAM)
    for name in ["socketpair", *listening[:1]]:
        add(seccomp.ALLOW, name, *unix_stream)
    if may_listen:
        # ZeroMQ asks for the network's interfaces, and aborts on any other refusal.
        add(seccomp.ERRNO(errno.EOPNOTSUPP), "socket", seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2 Landlock lets a file be emptied by opening it to read with O_TRUNC.
        add(seccomp.ALLOW, name, masked(flags, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, mode))
    for name, commands in (("fcntl", _FCNTLS), ("ioctl", _IOCTLS)):
        for command in commands:
            add(seccomp.ALLOW, name, masked(1, 0xFFFFFFFF, command))
    # The grader must be able to measure what a process holds. It could not see shared memory that
    # is no longer mapped, a file on its way through a socket, or a thread's own descriptors.
    for flag in (mmap.MAP_SHARED, mmap.MAP_ANONYMOUS):
        add(seccomp.ALLOW, "mmap", masked(3, flag, 0))
    add(seccomp.ALLOW, "sendmsg", seccomp.Arg(0, seccomp.EQ, OPEN_FILES))
    add(seccomp.ALLOW, "close_range", masked(2, _CLOSE_RANGE_UNSHARE, 0))
    add(seccomp.ALLOW, "prctl", seccomp.Arg(0, seccomp.EQ, _PR_SET_NAME))
    add(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    # The grader is asked about these. RLIMIT_NPROC would not bind root, and older Landlock does
    # not cover signals.
    for flag, value in ((_CLONE_THREAD, 0), (_CLONE_FILES, _CLONE_FILES)):
        add(seccomp.NOTIFY, "clone", masked(0, _CLONE_PARENT_OR_NAMESPACE | flag, value))
    for name in (*STARTS[1:], *SIGNALS):
        add(seccomp.NOTIFY, name)
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def install(instructions: bytes) -> int:
    """Filter this process from now on. Returns the descriptor on which the grader is asked."""
    address = ctypes.cast(ctypes.c_char_p(instructions), ctypes.c_void_p).value
    header = struct.pack("HP", len(instructions) // 8, address)
    listener = libc.syscall(_number("seccomp"), _SET_MODE_FILTER, _FLAG_NEW_LISTENER, header)
    if listener < 0:
        raise OSError(ctypes.get_errno(), "seccomp refused the filter")
    return listener


def answer(listener: int, may_start: Callable[[], bool], may_signal: Callable[[int], bool]) -> None:
    """Allow or refuse the call that waits on `listener`."""
    # The listener also wakes when its last process has gone, and receiving would then block.
    events = select.poll()
    events.register(listener, select.POLLIN)
    if not any(event & select.POLLIN for _, event in events.poll(0)):
        return
    request = bytearray(_REQUEST.size)
    try:
        fcntl.ioctl(listener, _IOCTL_RECEIVE, request)
        ticket, _, _, number, _, _, target, *_ = _REQUEST.unpack(request)
        if number in map(_number, SIGNALS):
            error = 0 if may_signal(ctypes.c_int(target).value) else errno.EPERM
        else:
            error = 0 if may_start() else errno.EAGAIN
        flags = 0 if error else _FLAG_CONTINUE
        fcntl.ioctl(listener, _IOCTL_SEND, _RESPONSE.pack(ticket, 0, -error, flags))
    except (FileNotFoundError, InterruptedError):
        pass  # The caller was killed or interrupted meanwhile.
