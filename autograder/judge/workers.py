"""Grades submissions on all of this machine's cores."""

import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from autograder.intake.files import Files
from autograder.judge.plan import Plan
from autograder.judge.submission import Graded, LabGrader
from autograder.pool import Pool
from autograder.record.result import Result
from autograder.run.launcher import Launcher
from wordlabs.errors import WordlabsError


@dataclass
class Job:
    lab: str
    student: str
    files: Files


@dataclass
class Grader:
    """What a worker holds for the length of a run."""

    plans: dict[str, Plan]
    launcher: Launcher
    # By lab and thread.
    _labs: dict[tuple[str, int], LabGrader] = field(default_factory=dict)

    def close(self) -> None:
        for lab in self._labs.values():
            lab.close()

    def grade(self, job: Job) -> Graded:
        place = job.lab, threading.get_ident()
        if place not in self._labs:
            self._labs[place] = LabGrader(self.plans[job.lab], self.launcher)
        try:
            return self._labs[place].grade(job.student, job.files)
        except (OSError, WordlabsError):
            raise
        except Exception as error:
            # A fault of ours with one submission must not keep the others from their marks.
            traceback.print_exc()
            problem = f"the grader failed on it ({type(error).__name__}: {str(error)[:200]})"
            return Graded(Result(job.student, job.lab, problem=problem))


def in_turn(
    jobs: Iterable[Job], submit: Callable[[Job], Future[Graded]], workers: Callable[[], int]
) -> Iterator[Graded]:
    """Results in the order of finishing. Only a few submissions are in memory at a time."""
    running: set[Future[Graded]] = set()
    waiting = iter(jobs)
    while True:
        running.update(map(submit, islice(waiting, max(0, 3 * workers() - len(running)))))
        if not running:
            return
        # More workers may have come meanwhile.
        done, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)


class LocalWorkers:
    """Processes, not threads: repairing and judging are Python's work too."""

    def __init__(self, grader: Grader, count: int) -> None:
        for plan in grader.plans.values():
            grader.launcher.warm_up(plan.surroundings)
        # Forked now, they share the warm processes, and nothing that is opened later.
        self._pool = Pool(count, _settle_in, grader)
        self._pool.submit(int).result()
        self._count = count

    def __enter__(self) -> "LocalWorkers":
        return self

    def __exit__(self, *failure: Any) -> None:
        self._pool.__exit__(*failure)

    def grade(self, jobs: Iterable[Job]) -> Iterator[Graded]:
        try:
            yield from in_turn(
                jobs, lambda job: self._pool.submit(_grade, job), lambda: self._count
            )
        except BrokenProcessPool as error:
            raise WordlabsError("A grading process was killed. Run again to finish.") from error


_grader: Grader


def _settle_in(grader: Grader) -> None:
    global _grader
    _grader = grader


def _grade(job: Job) -> Graded:
    return _grader.grade(job)
