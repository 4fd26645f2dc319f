"""Starts processes for notebooks, from a tree of warm processes that share what they import."""

import marshal
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.run import ahead
from autograder.run.ahead import Surroundings
from autograder.settings import Limits
from wordlabs.errors import WordlabsError

_PASSED_ON = (
    *("HOME", "LD_LIBRARY_PATH", "PYTHONPATH", "SYSTEMROOT"),
    *("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"),
)
# Thread pools do not survive a fork, and the cores are busy with other students anyway.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# A Dask worker may grade in several threads.
_BRANCHING = threading.RLock()


@dataclass
class Process:
    pid: int
    scratch: Path
    channel: socket.socket
    end: Callable[[], None]
    # Where seccomp asks whether it may start a process or send a signal.
    listener: int | None = None


def why_not_confinable() -> str | None:
    if sys.platform != "linux":
        return f"confinement needs Linux, and this is {sys.platform}"
    try:
        import pyseccomp  # noqa: F401
        from py_landlock import LandlockError
        from py_landlock.landlock_sys import get_abi_version
    except (ImportError, RuntimeError) as error:
        return f"libseccomp could not be loaded ({error})"
    try:
        get_abi_version()
    except LandlockError as error:
        return f"this kernel offers no Landlock ({error})"
    return None


def require_confinement(otherwise: str = "") -> None:
    if reason := why_not_confinable():
        raise WordlabsError(
            f"Students' code can't be confined here: {reason}. Use Linux 5.13 or later (a "
            f"virtual machine, WSL 2 or a container will do){otherwise}."
        )


@dataclass
class Launcher:
    data: Path
    secrets: list[Path]
    confined: bool
    hash_seed: int = 0
    _branches: dict[tuple[Any, ...], socket.socket] = field(default_factory=dict)
    _root: subprocess.Popen[bytes] | None = None

    @classmethod
    def for_course(cls, course: Course, confined: bool | None = None) -> "Launcher":
        """With `confined` unsaid, which suits the instructor's own code, confines if it can."""
        secrets = [course.root, course.source, course.submitted, course.autograded, course.feedback]
        # Each is named, since each may be a link, or be set to lie outside the course.
        secrets += [course.gradebook, course.work, course.config_file]
        secrets += [course.root / name for name in ("solutions", "autograder", ".git")]
        secrets += map(Path, filter(None, [course.config.Exchange.get("root")]))
        confined = why_not_confinable() is None if confined is None else confined
        return cls(course.data, [path.absolute() for path in secrets], confined)

    def __enter__(self) -> "Launcher":
        return self

    def __exit__(self, *_: object) -> None:
        for orders in self._branches.values():
            orders.close()
        if self._root:
            self._root.wait()

    def warm_up(self, surroundings: Surroundings) -> None:
        """Begin the imports now, in the background."""
        if sys.platform == "linux":
            self._branch(ahead.steps(surroundings))

    def start(self, surroundings: Surroundings, limits: Limits) -> Process:
        environment = {
            "WORDLABS_VECTORS": surroundings.vectors,
            "NBGRADER_EXECUTION": "autograde",
        }
        if sys.platform != "linux":
            return self._start_cold(environment)
        caps = {
            "memory": limits.memory_megabytes * 2**20,
            "disk": limits.disk_megabytes * 2**20,
            "seconds": limits.notebook_seconds,
        }
        orders = self._branch(ahead.steps(surroundings))
        (channel, their_channel), (lifeline, their_lifeline) = (socket.socketpair() for _ in "ab")
        with their_channel, their_lifeline:
            details: dict[str, Any] = {"environment": environment, "caps": caps}
            details["may_listen"] = surroundings.may_listen
            _order(orders, "session", details, their_channel, their_lifeline)
        greeting, listeners, _, _ = socket.recv_fds(channel, 8192, 1)
        if not greeting:
            lifeline.close()
            raise WordlabsError("A process for grading could not be started; see the lines above.")
        # No student's code has run yet, so this can be trusted.
        pid, scratch = marshal.loads(greeting)
        return Process(pid, Path(scratch), channel, lifeline.close, *listeners)

    def _branch(self, steps: tuple[ahead.Step, ...]) -> socket.socket:
        with _BRANCHING:
            if steps not in self._branches:
                orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    if steps:
                        _order(self._branch(steps[:-1]), "branch", tuple(steps[-1]), theirs)
                    else:
                        self._start_root(orders, theirs)
                self._branches[steps] = orders
            return self._branches[steps]

    def _start_root(self, orders: socket.socket, theirs: socket.socket) -> None:
        start = "from autograder.run.warm import main; main()"
        self._root = subprocess.Popen(
            [sys.executable, "-P", "-c", start, str(theirs.fileno())],
            env=self._bare_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            # Out of reach of Ctrl-C, so that it is there to clear up afterwards.
            start_new_session=True,
        )
        setup = {
            "confined": self.confined,
            "data": str(self.data),
            "secrets": list(map(str, self.secrets)),
            "temporary": tempfile.gettempdir(),
        }
        orders.send(marshal.dumps(setup))

    def _bare_environment(self) -> dict[str, str]:
        return {
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            **ONE_THREAD,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "LANG": "C.UTF-8",
            "KERAS_BACKEND": "torch",
            "WORDLABS_COURSE_DATA": str(self.data),
            # Its workers need /dev/shm. With this, scikit-learn's n_jobs runs them in turn.
            "JOBLIB_MULTIPROCESSING": "0",
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            # An answer that depends on the order of a set gets the same marks every time.
            "PYTHONHASHSEED": str(self.hash_seed % 2**32),
            # Each arena reserves 64 MB of the address space, which is capped.
            "MALLOC_ARENA_MAX": "2",
            # Huge pages for large arrays, which are otherwise faulted in 4 kB at a time.
            "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
        }

    def _start_cold(self, environment: dict[str, str]) -> Process:
        """Where forking a warm process is unsafe or impossible: a new Python each time."""
        channel, theirs = socket.socketpair()
        scratch = tempfile.TemporaryDirectory(prefix="wordlabs-", ignore_cleanup_errors=True)
        arguments = (theirs, scratch.name, self._bare_environment() | environment)
        process = multiprocessing.get_context("spawn").Process(target=_serve_cold, args=arguments)
        with theirs:
            process.start()
            channel.recv(1)

        def end() -> None:
            process.kill()
            process.join()
            scratch.cleanup()

        assert process.pid is not None
        return Process(process.pid, Path(scratch.name), channel, end)


def _serve_cold(channel: socket.socket, scratch: str, environment: dict[str, str]) -> None:
    from autograder.run import serve
    from autograder.run.shell import Shell

    serve.settle_in(scratch, environment)
    server = serve.Server(Shell.create(), channel)
    channel.send(b"!")
    server.serve()


def _order(orders: socket.socket, order: str, details: Any, *ends: socket.socket) -> None:
    # Thousands of module names must fit in one packet.
    message = zlib.compress(marshal.dumps((order, details)), 1)
    try:
        socket.send_fds(orders, [message], [end.fileno() for end in ends])
    except OSError as error:
        raise WordlabsError(f"The warm process for grading has gone ({error}).") from error
