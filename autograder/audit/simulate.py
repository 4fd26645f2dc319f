"""A made-up class, from the catalogue's answers. It knows the marks that each should get."""

import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from random import Random

from autograder import cells
from autograder.answers import Answer, Entry, Solutions, catalogue, without_markers
from autograder.cells import Cell, Notebook
from autograder.course import Course
from autograder.intake.lms.receipt import SIMULATED
from autograder.judge.plan import Plan, released_plan
from autograder.repair.blueprint import Blueprint, Role, Slot
from autograder.repair.code import Names
from autograder.run.launcher import Launcher
from autograder.storage import write_whole
from wordlabs import course_data
from wordlabs.checking.judge import judge
from wordlabs.checking.key import Key
from wordlabs.errors import WordlabsError

# The automatic marks that each made-up submission should get, by lab and student. A student who is
# not in it is a real one.
Expected = dict[str, dict[str, float | None]]

_REMARKS = ("first try", "checked by hand", "as in the example", "see the docstring", "tidy later")
_OPENINGS = ("I think", "From the output above,", "As far as I can tell,", "It looks as if")
_CLAIMS = (
    "the result depends on which words the texts share.",
    "rare words matter more here than common ones.",
    "the method sees counts of words and nothing of their meaning.",
    "a larger corpus would change the picture.",
)


@dataclass
class _Option:
    code: str
    share: float

    @cached_property
    def needs(self) -> frozenset[str]:
        return Names.of(self.code).needs


def expected_marks(course: Course) -> Expected:
    file = course.submitted / SIMULATED
    return json.loads(file.read_bytes()) if file.exists() else {}


def refuse_real_submissions(course: Course) -> None:
    expected = expected_marks(course)
    for folder in course.submitted.glob("[!.]*/[!.]*"):
        if folder.parent.name not in expected.get(folder.name, {}):
            raise WordlabsError(
                f"{folder.relative_to(course.root)} is a real submission, and made-up ones must "
                "not be mixed with it. Make another course with `wordlabs init DIR`."
            )


def simulate(course: Course, labs: list[str], students: int, seed: int) -> None:
    refuse_real_submissions(course)
    expected = expected_marks(course)
    names = [f"student{number:02}" for number in range(1, students + 1)]
    with Launcher.for_course(course) as launcher:
        plans = [released_plan(course, lab, launcher) for lab in labs]
    for plan in plans:
        for student in expected.get(plan.lab, {}):
            shutil.rmtree(course.submitted / student / plan.lab, ignore_errors=True)
        # Listed before they are written, so that an interrupted run leaves none that seem real.
        marks = expected[plan.lab] = dict.fromkeys(names)
        write_whole(course.submitted / SIMULATED, json.dumps(expected).encode())
        with course_data.using(course.data, plan.surroundings.vectors):
            writers = [_Writer(course, plan, blueprint) for blueprint in plan.blueprints]
        for student in names:
            scores = [writer.hand_in(student, seed) for writer in writers]
            marks[student] = None if None in scores else round(sum(filter(None, scores)), 2)
        write_whole(course.submitted / SIMULATED, json.dumps(expected, indent=1).encode())


class _Writer:
    """Fills in one of a lab's notebooks, for student after student."""

    def __init__(self, course: Course, plan: Plan, blueprint: Blueprint) -> None:
        self._course, self._lab, self._blueprint = course, plan.lab, blueprint
        source = cells.read_notebook(course.source / plan.lab / f"{blueprint.name}.ipynb")
        self._source = {cells.grade_id(cell): cell for cell in source["cells"]}
        entries: dict[str, Entry] = {}
        for module in set(blueprint.exercises.values()):
            entries |= catalogue(course, Solutions.read(course, module))
        self._tests = {s.answer: s for s in blueprint.slots if s.exercise and s.answer}
        self._options = {}
        for slot, test in self._tests.items():
            assert test.exercise is not None
            key, entry = plan.keys[test.exercise[1]], entries[test.exercise[1]]
            right = entry.right or [Answer("", self._reference(slot))]
            self._options[slot] = [_Option(a.code, 1) for a in right], _mistakes(key, entry)

    def _reference(self, slot: Slot) -> str:
        return without_markers(self._source[slot.id]["source"])

    def hand_in(self, student: str, seed: int) -> float | None:
        """The marks to expect. None if the notebook has plain tests, of which we know nothing."""
        skill = Random(f"{seed} {student}").betavariate(5, 1.5)
        rng = Random(f"{seed} {student} {self._lab} {self._blueprint.name}")
        answers = self._blueprint.answers
        gives_up_at = (
            len(answers) if rng.random() < skill else rng.randint(len(answers) // 3, len(answers))
        )
        written: dict[Slot, str] = {}
        score = 0.0
        # Faulty answers, and those that call one.
        tainted: set[str] = set()
        for slot in answers[:gives_up_at]:
            if slot in self._options:
                option = self._choose(slot, skill, rng)
                # What a mistake earns on top of another can't be known without running both.
                if option.share < 1 and option.needs & tainted:
                    option = rng.choice(self._options[slot][0])
                if option.share < 1 or option.needs & tainted:
                    tainted |= slot.defines
                written[slot] = f"# {student}: {rng.choice(_REMARKS)}\n{option.code}"
                score += round(option.share * (self._tests[slot].points or 0), 2)
            elif slot.is_code:
                written[slot] = self._reference(slot)
            else:
                written[slot] = f"{rng.choice(_OPENINGS)} {rng.choice(_CLAIMS)}"
        file = self._course.submitted / student / self._lab / f"{self._blueprint.name}.ipynb"
        notebook = self._notebook(written, answers[gives_up_at:][:1])
        notebook["metadata"] = self._blueprint.metadata | {"authors": [{"name": student}]}
        write_whole(file, json.dumps(notebook, indent=1).encode())
        has_plain_tests = any(s.role is Role.TEST and not s.exercise for s in self._blueprint.slots)
        return None if has_plain_tests else score

    def _choose(self, slot: Slot, skill: float, rng: Random) -> _Option:
        right, mistakes = self._options[slot]
        # Some exercises are harder than others, and a few mistakes are far the most common.
        difficulty = Random(slot.id).uniform(0.4, 1.8)
        if not mistakes or rng.random() > (1 - skill) * difficulty:
            return rng.choice(right)
        return rng.choices(mistakes, [1 / rank**1.5 for rank in range(1, len(mistakes) + 1)])[0]

    def _notebook(self, written: dict[Slot, str], first_blank: list[Slot]) -> Notebook:
        made: list[Cell] = []
        still_working = True
        for slot in self._blueprint.slots:
            still_working &= slot not in first_blank
            cell = slot.cell | {"source": written.get(slot, slot.cell["source"])}
            # Real notebooks come with their plots, which are most of their size.
            if slot.display_only and still_working:
                cell["outputs"] = self._source[slot.id]["outputs"]
            made.append(cell)
        return {"cells": made, "nbformat": 4, "nbformat_minor": 5}


def _mistakes(key: Key, entry: Entry) -> list[_Option]:
    """What each earns by itself. Endless loops are left out: a demonstration should not wait."""
    cases = key.select("example", "hidden")
    options = []
    for answer, mistake in zip(entry.mistakes, key.mistakes, strict=True):
        outcomes = [mistake.symptoms.get(case.code, case.expected) for case in cases]
        if not any("stopped" in outcome for outcome in outcomes):
            options.append(_Option(answer.code, judge(key, cases, outcomes).share))
    return options
