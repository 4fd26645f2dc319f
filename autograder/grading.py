"""Grades a class: finds what is new or changed, has it graded, and records it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from filelock import FileLock

from autograder.course import Course
from autograder.digests import lab_digest, submission_digest
from autograder.intake.files import Files, Ungradable, is_text
from autograder.intake.lms.receipt import Receipt
from autograder.judge.plan import likenesses, released_plan
from autograder.judge.submission import Graded
from autograder.judge.workers import Grader, Job, LocalWorkers
from autograder.pool import cores
from autograder.record.gradebook import connect
from autograder.record.marks import read_results
from autograder.record.result import Result
from autograder.record.structure import is_registered, register
from autograder.record.write import Recorder, write_notebooks
from autograder.report.feedback_folder import withdraw
from autograder.run.launcher import Launcher
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from autograder.judge.cluster import ClusterWorkers

# Each commit waits for the disk, so results are gathered for this long.
_SECONDS_A_COMMIT = 1

# The digests of a submission and of its lab, by (lab, student).
Pending = dict[tuple[str, str], tuple[str, str]]


@dataclass
class Moved:
    """Automatic marks that changed although the submission did not."""

    lab: str
    student: str
    before: float
    after: float


@contextmanager
def course_lock(course: Course) -> Iterator[None]:
    """Held while grading or building. A second run waits, and then does what is left."""
    course.work.mkdir(exist_ok=True)
    with FileLock(course.work / "lock"):
        yield


def find_pending(course: Course, labs: list[str], student: str | None, force: bool) -> Pending:
    pending: Pending = {}
    for lab in labs:
        students = [found for found in course.students(lab) if student in (None, found)]
        results = read_results(course, lab) if students and not force else {}
        current = lab_digest(course, lab) if students else ""
        for found in filter(is_text, students):
            digests = submission_digest(course, found, lab), current
            if not _is_current(course, results.get(found), digests):
                pending[lab, found] = digests
    return pending


def _is_current(course: Course, result: Result | None, digests: tuple[str, str]) -> bool:
    if result is None or (result.submission_digest, result.lab_digest) != digests:
        return False
    return bool(result.problem) or (course.autograded / result.student / result.lab).is_dir()


@dataclass
class Grading:
    course: Course
    pending: Pending
    launcher: Launcher
    jobs: int | None = None
    on_progress: Callable[[], None] = lambda: None
    scheduler: str | None = None
    moved: list[Moved] = field(default_factory=list)
    _unrecorded: list[Result] = field(default_factory=list)

    def run(self) -> None:
        course, launcher, known = self.course, self.launcher, likenesses(self.course)
        plans = {}
        for lab in dict.fromkeys(lab for lab, _ in self.pending):
            plans[lab] = released_plan(course, lab, launcher)
            plans[lab].likenesses = known
        with self._workers(Grader(plans, launcher)) as workers:
            if not all(is_registered(course, lab, plan.blueprints) for lab, plan in plans.items()):
                register(course, {lab: plan.blueprints for lab, plan in plans.items()})
            with connect(course) as connection:
                self._commit = connection.commit
                self._recorders = {lab: Recorder(connection, lab) for lab in plans}
                self._recorded_at = time.monotonic()
                for graded in workers.grade(self._read_jobs()):
                    self._take(graded)
                self._record()

    def _workers(self, grader: Grader) -> "LocalWorkers | ClusterWorkers":
        if not self.scheduler:
            return LocalWorkers(grader, min(self.jobs or cores(), len(self.pending)))
        try:
            from autograder.judge.cluster import ClusterWorkers
        except ModuleNotFoundError as error:
            raise WordlabsError(
                "--scheduler needs Dask. In wordlabs' own folder, run: pip install '.[cluster]'"
            ) from error
        return ClusterWorkers(self.course, grader, self.scheduler)

    def _read_jobs(self) -> Iterator[Job]:
        limits = self.course.limits
        for lab, student in self.pending:
            folder = self.course.submitted / student / lab
            try:
                files = Files.read(folder, limits)
                if not files.count and (receipt := Receipt.read(folder)) and receipt.refused:
                    raise Ungradable(receipt.refused)
                yield Job(lab, student, files)
            except Ungradable as reason:
                self._take(Graded(Result(student, lab, problem=str(reason))))

    def _take(self, graded: Graded) -> None:
        result = graded.result
        result.submission_digest, result.lab_digest = self.pending[result.lab, result.student]
        withdraw(self.course, result.student, result.lab)
        write_notebooks(self.course, result, graded.notebooks)
        self._unrecorded.append(result)
        self.on_progress()
        if time.monotonic() > self._recorded_at + _SECONDS_A_COMMIT:
            self._record()

    def _record(self) -> None:
        for result in self._unrecorded:
            old = self._recorders[result.lab].record(result)
            same_work = old and old.submission_digest == result.submission_digest
            if old and same_work and not old.problem and old.score != result.score:
                self.moved.append(Moved(result.lab, result.student, old.score, result.score))
        self._commit()
        self._unrecorded.clear()
        self._recorded_at = time.monotonic()
