"""What a hidden test calls under plain nbgrader, nbval or JupyterLab: all in one process."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder import cells, library
from autograder.course import Course
from autograder.judge.assess import Assessor, Probed
from autograder.judge.keys import load_keys
from wordlabs import course_data
from wordlabs.checking import wording
from wordlabs.checking.key import Case
from wordlabs.checking.plain import Plain
from wordlabs.checking.probe import Namespace, Outcome, Rebound, compile_case, helpers_used, probe
from wordlabs.checking.stand_ins import answer_call, stand_in
from wordlabs.errors import WordlabsError
from wordlabs.notebook import CheckFailed


def mark(exercise: str) -> float | None:
    """Run the whole check of "module.function".

    While nbgrader grades, this gives the marks earned. Anywhere else it raises if any are lost.
    """
    module, _, name = exercise.partition(".")
    course, lab = _course(), course_data.started_lab()
    keys = load_keys(course, module, library.released_vectors(course, lab), None)
    if name not in keys.keys:
        raise WordlabsError(f"{library.checks_file(course, module)} has no check of {name}.")
    _prober.names, _prober.solutions = sys._getframe(1).f_globals, keys.solutions
    verdict = _assessor.assess(keys.keys[name]).verdict
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return round(verdict.share * _points(course, lab, (module, name)), 2)
    if verdict.failures:
        raise CheckFailed(wording.explain(verdict, wording.smallest(verdict)))
    print(f"{name}: the hidden checks pass too")
    return None


def _course() -> Course:
    if chosen := os.environ.get("WORDLABS_COURSE"):
        return Course.open(Path(chosen))
    # The data that the kit found is inside the course.
    return Course.open(course_data.folder().parents[len(course_data.LOCATION.parts) - 1])


def _points(course: Course, lab: str, exercise: tuple[str, str]) -> float:
    notebooks = map(cells.read_notebook, course.notebooks(lab))
    tests = (c for nb in notebooks for c in nb["cells"] if cells.marked_exercise(c) == exercise)
    return float(cells.flag(next(tests), "points"))


@dataclass
class LocalProber:
    names: Namespace
    solutions: str

    def __call__(
        self, name: str, cases: Sequence[Case], earlier: Sequence[str], stand_ins: Sequence[str]
    ) -> Probed:
        with Rebound(self.names, {helper: stand_in(helper, self._ask) for helper in stand_ins}):
            outcomes = probe(self.names, name, [compile_case(case.code) for case in cases])
            return Probed(outcomes, helpers_used(self.names, name, earlier))

    def _ask(self, name: str, arguments: Plain) -> Outcome:
        return answer_call(_reference(self.solutions)[name], arguments)


@cache
def _reference(solutions: str) -> Namespace:
    names: Namespace = {}
    exec(solutions, names)
    return names


_prober = LocalProber({}, "")
_assessor = Assessor(_prober)
