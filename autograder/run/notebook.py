"""Runs a rebuilt notebook. When its process is stopped, starts again without the guilty code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder import cells
from autograder.repair.blueprint import Role
from autograder.repair.clean import OutputCleaner
from autograder.repair.rebuild import Rebuilt, Step
from autograder.run.selection import salvage, to_run
from autograder.run.session import CellRun, Session
from autograder.run.watch import Stopped
from autograder.settings import Limits

# A crash takes no time, yet each one costs a new process and a replay.
_MAX_RESTARTS = 100
_MAX_NAME = 100


class OutOfTime(Exception):
    """The notebook as a whole has used up what it is allowed."""


@dataclass
class NotebookRun:
    rebuilt: Rebuilt
    start_session: Callable[[], Session]
    files: Mapping[str, bytes | Path]
    limits: Limits
    runs: dict[Step, CellRun] = field(default_factory=dict)
    stopped: dict[Step, str] = field(default_factory=dict)
    # Those that ran after a hidden test, and so could be printing it.
    withheld: set[Step] = field(default_factory=set)
    # Whether the present process has seen anything that a student must not.
    knows_secrets: bool = False

    def __post_init__(self) -> None:
        self.code = to_run(self.rebuilt)
        self.cleaner = OutputCleaner(self.limits.output_characters)
        self.salvaged: dict[Step, list[str]] = {}
        self._session: Session | None = None
        self._spent, self._starts = 0.0, 0

    def __enter__(self) -> "NotebookRun":
        return self

    def __exit__(self, *_: object) -> None:
        self._end_session()

    def session(self, *, innocent: bool = False) -> Session:
        """A process that has run the notebook. An innocent one knows no secret to give away."""
        if innocent and self.knows_secrets:
            self._end_session()
        while self._session is None or self._session.closed:
            self._end_session()
            self._check_time()
            self._starts += 1
            self._session, self.knows_secrets = self.start_session(), False
            self._session.add_files(self.files)
            self._replay(self._session, with_tests=not innocent)
        self._check_time()
        return self._session

    def _end_session(self) -> None:
        if self._session:
            self._session.close()
            self._spent += self._session.seconds
            self._session = None

    def _check_time(self) -> None:
        spent = self._spent + (self._session.seconds if self._session else 0)
        if spent > self.limits.notebook_seconds:
            raise OutOfTime(f"the notebook ran for over {self.limits.notebook_seconds:g} seconds")
        if self._starts > _MAX_RESTARTS:
            raise OutOfTime(f"the notebook had to be started again over {_MAX_RESTARTS} times")

    def _replay(self, session: Session, with_tests: bool) -> None:
        for step in self.rebuilt.steps:
            slot = step.slot
            if slot and slot.exercise:
                session.keep(slot.exercise[1])
            elif step in self.code and (with_tests or not slot or slot.role is not Role.TEST):
                if slot and slot.test and slot.test != cells.without_hidden_tests(slot.test):
                    self.knows_secrets = True
                self._run(session, step)
                if session.closed:
                    return
                self._check_time()

    def _bounded(self, run: CellRun) -> CellRun:
        """Cut down at once: a thousand cells, each with all it may send, would fill our memory."""
        error, result = (text and text[:_MAX_NAME] for text in (run.error, run.result))
        return CellRun(self.cleaner.outputs(run.outputs), error, result)

    def _run(self, session: Session, step: Step) -> None:
        error = None
        if step not in self.stopped:
            try:
                run = session.run(self.code[step], step.names.is_python)
            except Stopped as reason:
                self.stopped[step] = str(reason)
                return
            # The first run is the one on record: a replay may lack the tests before it.
            if step not in self.runs:
                self.runs[step] = self._bounded(run)
                if self.knows_secrets:
                    self.withheld.add(step)
            if not (error := run.error):
                return
        if not step.is_students and not (step.slot and step.slot.display_only):
            return
        if step not in self.salvaged:
            self.salvaged[step] = salvage(step, self.rebuilt.blueprint.answer_names, error)
        for statement in self.salvaged[step]:
            try:
                session.run(statement, is_python=True)
            except Stopped:
                self.salvaged[step].remove(statement)
                return
