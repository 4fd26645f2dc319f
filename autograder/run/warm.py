"""A warm process: it imports libraries once, and forks itself for each notebook.

It is started afresh, with a bare environment, and never sees a solution or a hidden check. It
takes two orders: "branch" forks another warm process that imports more, and "session" forks a
process for a notebook. When the grader goes, however it goes, each ends what it started.
"""

import contextlib
import gc
import importlib
import marshal
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
import warnings
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from autograder.run import confine, readable, serve, syscalls
from autograder.run.shell import Shell

_MAX_ORDER = 1 << 17
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


@dataclass
class _Child:
    pid: int
    scratch: str


class Warm:
    def __init__(self, scratch_root: str, confinement: confine.Confinement | None) -> None:
        self._scratch_root, self._confinement = scratch_root, confinement
        self._shell = Shell.create()
        self._rehearse("def f(): return 1\ndisplay(f())", is_python=False)

    def _rehearse(self, cell: str, is_python: bool = True) -> None:
        """Run a cell for what it loads, and leave no name of it for a notebook to find."""
        names = self._shell.user_ns
        before = dict(names)
        # The last value would be formatted, and kept as `_`.
        self._shell.run_notebook_cell(f"{cell}\npass", is_python)
        names.clear()
        names.update(before)

    def take_orders(self, orders: socket.socket) -> None:
        # What a notebook's process starts comes back to us to be reaped.
        syscalls.libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        gc.freeze()
        self._branches: list[int] = []
        # By lifeline: a descriptor that the grader holds open for as long as it wants the child.
        running: dict[int, _Child] = {}
        dying: list[_Child] = []
        events = select.poll()
        events.register(orders, select.POLLIN)
        open_for_orders = True
        while open_for_orders or running or dying:
            for descriptor, event in events.poll(20 if dying else None):
                if descriptor in running:
                    events.unregister(descriptor)
                    os.close(descriptor)
                    dying.append(_kill(running.pop(descriptor)))
                elif event & select.POLLHUP:
                    events.unregister(orders)
                    open_for_orders = False
                elif started := self._obey(orders):
                    running[started[0]] = started[1]
                    events.register(started[0], select.POLLIN)
            dying = [child for child in dying if not _bury(child)]
        # Not for any child: unconfined code can leave one that never ends.
        for pid in self._branches:
            os.waitpid(pid, 0)

    def _obey(self, orders: socket.socket) -> tuple[int, _Child] | None:
        message, descriptors, _, _ = socket.recv_fds(orders, _MAX_ORDER, 2)
        order, details = marshal.loads(zlib.decompress(message))
        if order == "branch":
            if (pid := os.fork()) == 0:
                self._in_child(self._branch, descriptors[0], *details)
            self._branches.append(pid)
            os.close(descriptors[0])
            return None
        channel, lifeline = descriptors
        try:
            scratch = tempfile.mkdtemp(dir=self._scratch_root)
            pid = os.fork()
        except OSError as error:
            # The grader finds the channel closed, and stops.
            _complain(error)
            for descriptor in descriptors:
                os.close(descriptor)
            return None
        if pid == 0:
            self._in_child(self._session, channel, scratch, details)
        os.close(channel)
        return lifeline, _Child(pid, scratch)

    def _in_child(self, work: Any, descriptor: int, *arguments: Any) -> NoReturn:
        try:
            # A lifeline held open here would keep another student's process alive.
            layer = self._confinement.shared_layer if self._confinement else descriptor
            low, high = sorted((descriptor, layer))
            os.closerange(3, low)
            os.closerange(low + 1, high)
            os.closerange(high + 1, 2**31 - 1)
            work(socket.socket(fileno=descriptor), *arguments)
        except (EOFError, ConnectionError):
            pass
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(0)

    def _branch(self, orders: socket.socket, modules: list[str], first_use: str) -> None:
        gc.disable()
        with warnings.catch_warnings(action="ignore"):
            for name in modules:
                # Importing early is only a saving. A cell that needs it will meet any error.
                with contextlib.suppress(Exception):
                    importlib.import_module(name)
        self._rehearse(first_use)
        gc.enable()
        self.take_orders(orders)

    def _session(self, channel: socket.socket, scratch: str, details: dict[str, Any]) -> None:
        os.setsid()
        syscalls.libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        serve.settle_in(scratch, details["environment"])
        greeter = socket.socket(fileno=os.dup2(channel.fileno(), syscalls.OPEN_FILES))
        confine.cap_resources(**details["caps"])
        confinement = self._confinement
        listeners = [confinement.enter(scratch, details["may_listen"])] if confinement else []
        with greeter:
            socket.send_fds(greeter, [marshal.dumps((os.getpid(), scratch))], listeners)
        # With the listener, the code could grant its own requests.
        for listener in listeners:
            os.close(listener)
        os.dup2(1, 2)
        serve.Server(self._shell, channel).serve()


def _complain(error: OSError) -> None:
    print(f"Error: {error}", file=sys.__stderr__, flush=True)


def _kill(child: _Child) -> _Child:
    # The child may not have made its group yet.
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError):
            kill(child.pid, signal.SIGKILL)
    return child


def _bury(child: _Child) -> bool:
    """Whether the child and all its group are gone. If so, its folder goes too."""
    for who in (child.pid, -child.pid):
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(who, os.WNOHANG)[0]:
                pass
            return False
    try:
        shutil.rmtree(child.scratch)
    except (OSError, RecursionError):
        # Locked, or nested too deep for Python. Neither of these follows a link that it finds.
        for command in (["chmod", "-Rf", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, child.scratch], check=False)
    return True


def main() -> None:
    orders = socket.socket(fileno=int(sys.argv[1]))
    setup = marshal.loads(orders.recv(_MAX_ORDER))
    try:
        _serve(orders, setup)
    except OSError as error:
        _complain(error)
    os._exit(0)


def _serve(orders: socket.socket, setup: dict[str, Any]) -> None:
    scratch_root = Path(tempfile.mkdtemp(prefix="wordlabs-", dir=setup["temporary"])).resolve()
    try:
        os.chdir(scratch_root)
        os.environ["IPYTHONDIR"] = str(scratch_root)
        confinement = None
        if setup["confined"]:
            secrets = [*map(Path, setup["secrets"]), *readable.installed_secrets()]
            confinement = confine.Confinement(scratch_root, [Path(setup["data"])], secrets)
        Warm(str(scratch_root), confinement).take_orders(orders)
    finally:
        shutil.rmtree(scratch_root, ignore_errors=True)
