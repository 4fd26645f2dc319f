"""The inside of a notebook's process: it does what the grader asks, and reports.

Students' code shares this process, so nothing secret is kept here, and no mark is decided.
"""

import builtins
import marshal
import mmap
import os
import socket
import sys
import tempfile
import time
import traceback
from typing import Any

from autograder.run import wire
from autograder.run.shell import Shell
from wordlabs.checking.probe import Namespace, Rebound, helpers_used, probe
from wordlabs.checking.stand_ins import answer_call, stand_in

# With less than this left, the next exercise would fail for what this one took.
_HEADROOM = 64 * 2**20


def settle_in(scratch: str, environment: dict[str, str]) -> None:
    """Make this process look like a new kernel that was started in `scratch`."""
    os.chdir(scratch)
    os.environ.update(environment, HOME=scratch, TMPDIR=scratch)
    tempfile.tempdir = None
    # Last, so that a student's own numpy.py does not hide the real one.
    sys.path.append(scratch)
    for name in [name for name in _OUR_MODULES if name in sys.modules]:
        _still_in_use.append(sys.modules.pop(name))
    # Python reseeds `random` after a fork. These would repeat from student to student.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(int.from_bytes(os.urandom(4)))
    if "torch" in sys.modules:
        sys.modules["torch"].default_generator.seed()


_OUR_MODULES = ("autograder", "autograder.run")
_still_in_use: list[Any] = []


class Server:
    def __init__(self, shell: Shell, channel: socket.socket) -> None:
        self._shell, self._channel = shell, channel
        self._names: Namespace = shell.user_ns
        self._kept: dict[str, Namespace] = {}

    def serve(self) -> None:
        pid = os.getpid()
        while True:
            action, *arguments = wire.read_request(self._channel)
            reply = getattr(self, action)(*arguments)
            # The code may have forked, and both halves have come back here.
            if os.getpid() != pid:
                os._exit(0)
            wire.send_reply(self._channel, {"done": reply} if _has_memory() else {"full": True})

    def run(self, source: str, is_python: bool, keep_for: list[str]) -> dict[str, Any]:
        self.keep(keep_for)
        return self._shell.run_notebook_cell(source, is_python)

    def keep(self, exercises: list[str]) -> None:
        """Note what the names mean now, where these exercises' test cells stand."""
        if exercises:
            self._kept |= {exercise: dict(self._names) for exercise in exercises}

    def probe(
        self,
        name: str,
        cases: list[bytes],
        earlier: list[str],
        stand_ins: list[str],
        keep_for: list[str],
    ) -> dict[str, Any]:
        self.keep(keep_for)
        bindings = self._kept.get(name, {}) | {s: stand_in(s, self._ask) for s in stand_ins}
        if name in self._kept:
            # A later cell's `sum = 0` was not there when the exercise was checked.
            shadowed = vars(builtins).keys() & self._names.keys()
            bindings = {word: getattr(builtins, word) for word in shadowed} | bindings
        with Rebound(self._names, bindings):
            helpers = helpers_used(self._names, name, earlier)
            outcomes = probe(self._names, name, map(marshal.loads, cases))
            return {"outcomes": outcomes, "helpers": helpers}

    def _ask(self, name: str, arguments: Any) -> Any:
        wire.send_reply(self._channel, {"ask": [name, arguments]})
        return wire.read_request(self._channel)[0]

    def become_kernel(self, key: str) -> str:
        """Replies with the numbers of its sockets and serves on those, or returns why it can't."""
        from autograder.run.kernel import prepare

        try:
            app = prepare(self._shell, key)
        except Exception:
            return traceback.format_exc()
        ports = {name: getattr(app, name) for name in ("shell_port", "iopub_port", "stdin_port")}
        wire.send_reply(self._channel, {"done": ports})
        app.start()
        os._exit(0)

    # The rest serves the instructor's own code: the reference, and answers from the catalogue.

    def answer(self, name: str, arguments: Any) -> dict[str, Any]:
        started = time.process_time()
        outcome = answer_call(self._names[name], arguments)
        return {"outcome": outcome, "seconds": time.process_time() - started}

    def restore(self, kept: str) -> None:
        self._names.clear()
        self._names.update(self._kept[kept])

    def modules(self) -> list[str]:
        return list(sys.modules)


def _has_memory() -> bool:
    try:
        mmap.mmap(-1, _HEADROOM, access=mmap.ACCESS_COPY).close()
    except (MemoryError, OSError):
        return False
    return True
