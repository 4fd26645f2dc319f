"""The grader's side of one notebook's process. All that comes back from it is untrusted."""

import json
import marshal
import os
import selectors
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from autograder.judge.assess import Probed
from autograder.run import wire
from autograder.run.ahead import Surroundings
from autograder.run.launcher import Launcher
from autograder.run.watch import TICK, Stopped, Watch
from autograder.settings import Limits
from wordlabs.checking.key import Case
from wordlabs.checking.plain import Plain
from wordlabs.checking.probe import MAX_MESSAGE, Outcome, compile_case

# Gives the reference's outcome for a call, and the seconds that it took.
Oracle = Callable[[str, Plain], tuple[Outcome, float]]

_DIED = "Python crashed or was made to exit"
_GARBLED = "it interfered with the grader's connection"
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


@dataclass
class CellRun:
    outputs: Any
    # The kind of exception that ended the cell, and the text of its last value.
    error: str | None = None
    result: str | None = None

    @property
    def message(self) -> str:
        """What the exception said."""
        match self.outputs:
            case [*_, {"evalue": str(message)}]:
                return message[:MAX_MESSAGE]
        return ""


class Session:
    """Raises Stopped, and is then closed, when the process dies or passes a limit."""

    def __init__(self, launcher: Launcher, surroundings: Surroundings, limits: Limits) -> None:
        self._limits = limits
        self._process = process = launcher.start(surroundings, limits)
        self._watch = Watch(process.pid, process.scratch, limits, process.listener is not None)
        self._selector = _Selector()
        self._selector.register(process.channel, selectors.EVENT_READ)
        if process.listener is not None:
            self._selector.register(process.listener, selectors.EVENT_READ)
        process.channel.setblocking(False)
        self._to_keep: list[str] = []
        self.pid = process.pid
        self.closed = False
        self.seconds = 0.0

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._process.end()
            self._process.channel.close()
            if self._process.listener is not None:
                os.close(self._process.listener)

    def add_files(self, files: Mapping[str, bytes | Path]) -> None:
        """Put files in the process's folder. Only safe before any code has run there."""
        for name, content in files.items():
            file = self._process.scratch / name
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.read_bytes())
            except (FileExistsError, IsADirectoryError, NotADirectoryError):
                continue  # One of the student's files has the name of a folder.
        self._watch.excuse_files()

    def keep(self, name: str) -> None:
        """Have `name` probed with the names as they are now, whatever later cells rebind."""
        self._to_keep.append(name)

    def run(self, source: str, is_python: bool = False) -> CellRun:
        keep, self._to_keep = self._to_keep, []
        match self.call(self._limits.cell_seconds, "run", source, is_python, keep):
            case {"outputs": outputs, "error": str() | None as e, "result": str() | None as r}:
                return CellRun(outputs, e, r)
        raise self._stop(_GARBLED)

    def probe(
        self,
        name: str,
        cases: Sequence[Case],
        earlier: Sequence[str] = (),
        stand_ins: Sequence[str] = (),
        oracle: Oracle | None = None,
        seconds: float | None = None,
    ) -> Probed:
        def ask(helper: str, arguments: Plain) -> Outcome:
            if oracle is None or helper not in stand_ins:
                raise Stopped(_GARBLED)
            outcome, took = oracle(helper, arguments)
            self._watch.charge(took)
            return outcome

        code = [_marshalled(case.code) for case in cases]
        keep, self._to_keep = self._to_keep, []
        request = ("probe", name, code, list(earlier), list(stand_ins), keep)
        match self.call(seconds or self._limits.check_seconds, *request, ask=ask):
            case {"outcomes": list(outcomes), "helpers": list(helpers)} if len(outcomes) == len(
                cases
            ) and all(map(_is_outcome, outcomes)):
                return Probed(outcomes, [helper for helper in earlier if helper in helpers])
        raise self._stop(_GARBLED)

    def call(
        self, seconds: float, *request: Any, ask: Callable[[str, Plain], Outcome] | None = None
    ) -> Any:
        self.begin(seconds)
        try:
            while True:
                match self._exchange(wire.request(*request)):
                    case {"done": reply}:
                        self._watch.finish()
                        return reply
                    case {"ask": [str(helper), arguments]} if ask:
                        request = (ask(helper, arguments),)
                    case {"full": _}:
                        raise Stopped("it ran out of memory")
                    case _:
                        raise Stopped(_GARBLED)
        except Stopped:
            self.close()
            raise
        finally:
            self.seconds += self._watch.spent

    def begin(self, seconds: float) -> None:
        """Start the clock for one step."""
        self._watch.begin(seconds)
        self._next_tick = time.monotonic() + TICK

    def tend(self) -> None:
        """Keep the limits on a process that has become a kernel. Call it often."""
        try:
            if self._look(0):
                raise Stopped(_GARBLED)
        except Stopped:
            self.close()
            raise

    def _stop(self, reason: str) -> Stopped:
        self.close()
        return Stopped(reason)

    def _exchange(self, unsent: bytes) -> Any:
        channel, received, wanted = self._process.channel, bytearray(), wire.HEADER.size
        while len(received) < wanted:
            try:
                if unsent:
                    unsent = unsent[channel.send(unsent) :]
            except BlockingIOError:
                pass
            except OSError as error:
                raise Stopped(_DIED) from error
            received += self._look(0.001 if unsent else TICK)
            if len(received) >= wire.HEADER.size:
                wanted = wire.HEADER.size + wire.HEADER.unpack_from(received)[0]
            if wanted > wire.MAX_REPLY_BYTES:
                raise Stopped("it sent back far more than was asked for")
        try:
            return json.loads(received[wire.HEADER.size :])
        except (RecursionError, ValueError) as error:
            raise Stopped(_GARBLED) from error

    def _look(self, patience: float) -> bytes:
        """Whatever the process has sent. Also answers seccomp, and takes a tick that is due."""
        received = b""
        for key, _ in self._selector.select(min(patience, self._next_tick - time.monotonic())):
            if key.fileobj is self._process.channel:
                received = self._receive()
            else:
                self._answer_seccomp()
        if time.monotonic() >= self._next_tick:
            self._watch.tick(waits_for_us=lambda: bool(received or self._selector.select(0)))
            self._next_tick = time.monotonic() + TICK
        return received

    def _receive(self) -> bytes:
        try:
            chunk = self._process.channel.recv(1 << 16)
        except OSError as error:
            raise Stopped(_DIED) from error
        if not chunk:
            raise Stopped(_DIED)
        return chunk

    def _answer_seccomp(self) -> None:
        from autograder.run import syscalls

        assert self._process.listener is not None
        syscalls.answer(self._process.listener, self._watch.may_start, self._watch.may_signal)


@cache
def _marshalled(case: str) -> bytes:
    return marshal.dumps(compile_case(case))


_TEXTS = ("error", "message", "unwritten", "stopped")


def _is_outcome(outcome: Any) -> bool:
    if not isinstance(outcome, dict):
        return False
    texts = [outcome[field] for field in _TEXTS if field in outcome]
    return all(isinstance(text, str) and len(text) <= MAX_MESSAGE for text in texts)
