"""A solved notebook in which one answer at a time is swapped for another, and assessed."""

from dataclasses import dataclass
from typing import Self

from autograder import cells
from autograder.course import Course
from autograder.judge.assess import Assessment, Assessor
from autograder.judge.plan import Plan
from autograder.judge.probing import SessionProber
from autograder.judge.submission import LabGrader
from autograder.repair.rebuild import solved
from autograder.run.launcher import Launcher
from autograder.run.reference import Reference
from autograder.run.selection import to_run
from autograder.run.session import Session
from autograder.run.watch import Stopped
from wordlabs.checking.judge import Verdict, judge
from wordlabs.checking.key import Key

# Many mutants never end. The reference needs a small part of this.
_MUTANT_SECONDS = 2


@dataclass
class Trial:
    assessment: Assessment
    # Later exercises that lost marks with it.
    casualties: list[str]


class Bench:
    def __init__(self, course: Course, plan: Plan, launcher: Launcher, others: list[str]) -> None:
        """`others` holds the answers that will be tried, whose libraries are imported ahead."""
        code = []
        for blueprint, file in zip(plan.blueprints, course.notebooks(plan.lab), strict=True):
            running = to_run(solved(blueprint, cells.read_notebook(file)))
            code += [text for step, text in running.items() if not (step.slot and step.slot.test)]

        def start() -> Session:
            session = Session(launcher, plan.surroundings_for(code + others), plan.limits)
            session.add_files(plan.data_files)
            return session

        self._notebook = Reference(start, code)
        self._reference = LabGrader(plan, launcher).reference
        self._seconds = plan.limits.check_seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._notebook.close()
        self._reference.close()

    def _prober(self, answer: str, seconds: float) -> SessionProber:
        session: Session | None = None

        def with_answer() -> Session:
            nonlocal session
            if session is None or session.closed:
                session = self._notebook.with_answer(answer)
            return session

        return SessionProber(with_answer, self._reference, seconds)

    def try_answer(self, keys: dict[str, Key], name: str, answer: str) -> Trial:
        prober = self._prober(answer, self._seconds)
        assessor = Assessor(prober)
        assessment = assessor.assess(keys[name])
        later = list(keys)[list(keys).index(name) + 1 :]
        callers = [other for other in later if prober(other, [], [name], []).helpers]
        return Trial(assessment, [c for c in callers if assessor.assess(keys[c]).verdict.failures])

    def try_mutant(self, key: Key, code: str, role: str) -> Verdict:
        cases = key.select(role)
        try:
            outcomes = (
                self._notebook.with_answer(code)
                .probe(key.name, cases, seconds=_MUTANT_SECONDS)
                .outcomes
            )
        except Stopped as reason:
            outcomes = [{"stopped": str(reason)}] * len(cases)
        return judge(key, cases, outcomes)
