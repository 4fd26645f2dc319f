"""A process that holds a module's reference solutions, apart from any student's code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from autograder.run.session import Session
from autograder.run.watch import Stopped
from wordlabs.checking.plain import Plain
from wordlabs.checking.probe import Outcome
from wordlabs.errors import WordlabsError

_CLEAN = "<reference>"
_RENEW_AFTER_SECONDS = 1


@dataclass
class Reference:
    """Started when first needed, and again after being stopped."""

    start_session: Callable[[], Session]
    # The code that defines the solutions, cell by cell.
    cells: Sequence[str]
    _session: Session | None = None
    _answering_seconds: float = 0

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

    def ask(self, name: str, arguments: Plain, seconds: float) -> tuple[Outcome, float]:
        """What the reference's `name` gives for a stand-in's arguments, and how long it took."""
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
