"""A process that holds a module's reference solutions, apart from any student's code."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from autograder.run.session import Session
from autograder.run.watch import Stopped
from wordlabs.checking.plain import Plain
from wordlabs.checking.probe import Outcome
from wordlabs.errors import WordlabsError

_CLEAN = "<reference>"
_RENEW_AFTER_SECONDS = 1
_MAX_KNOWN_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Reply:
    """What the reference gave for a stand-in's arguments, and how long it took."""

    outcome: Outcome
    seconds: float
    # False if the call or its result held something, such as a model, that has no plain form.
    is_all_data: bool


@dataclass
class Reference:
    """Started when first needed, and again after being stopped."""

    start_session: Callable[[], Session]
    # The code that defines the solutions, cell by cell.
    cells: Sequence[str]
    _session: Session | None = None
    _answering_seconds: float = 0
    _known: dict[tuple[bytes, int], Reply] = field(default_factory=dict)
    _known_characters: int = 0

    def __enter__(self) -> "Reference":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._session:
            self._session.close()

    def session(self) -> Session:
        if self._session is None or self._session.closed:
            self._session = self.start_session()
            try:
                for source in self.cells:
                    if (run := self._session.run(source)).error:
                        error = run.outputs[-1]["traceback"][-1]
                        raise WordlabsError(f"The reference solutions do not run: {error}")
            except Stopped as reason:
                raise WordlabsError(f"The reference solutions were stopped: {reason}.") from reason
            self._session.call(1, "keep", [_CLEAN])
        return self._session

    def with_answer(self, source: str) -> Session:
        """The session with `source` run over the solutions, and no earlier answer left in it."""
        session = self.session()
        session.call(1, "restore", _CLEAN)
        session.run(source)
        return session

    def ask(self, name: str, arguments: Plain, seconds: float, asked: Counter[bytes]) -> Reply:
        """Most students ask the same. `asked` counts one probe's calls, as a repeat may differ."""
        call = json.dumps([name, arguments])
        digest = hashlib.sha256(call.encode()).digest()
        asked[digest] += 1
        known = digest, asked[digest]
        if known not in self._known:
            outcome, took = self._call(name, arguments, seconds)
            text = call + json.dumps(outcome)
            if self._known_characters > _MAX_KNOWN_CHARACTERS:
                self._known, self._known_characters = {}, 0
            self._known[known] = Reply(outcome, took, '"kind": "other"' not in text)
            self._known_characters += len(text)
        return self._known[known]

    def _call(self, name: str, arguments: Plain, seconds: float) -> tuple[Outcome, float]:
        # The process has a cap on time, which no student must meet for what others have asked.
        if self._answering_seconds > _RENEW_AFTER_SECONDS:
            self._answering_seconds = 0
            self.close()
        session = self.session()
        try:
            reply = session.call(seconds, "answer", name, arguments)
        except Stopped as reason:
            raise Stopped(f"what it asked of {name} was too much: {reason}") from reason
        self._answering_seconds += reply["seconds"]
        return reply["outcome"], reply["seconds"]
