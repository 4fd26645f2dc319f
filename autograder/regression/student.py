"""A second opinion on a submission: nbval runs the hidden tests on it. No mark is set.

These tests run in the student's process, which is given a course of its own that holds just what
they need: this lab's solutions, checks and keys.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from autograder import library
from autograder.course import CONFIG_FILE, Course
from autograder.intake.choose import choose
from autograder.intake.files import Files, Ungradable
from autograder.judge.examine import partial_credit
from autograder.judge.plan import Plan, likenesses, released_plan
from autograder.judge.submission import files_beside
from autograder.regression.kernel import Cell, run_with_nbval
from autograder.repair.blueprint import Role, Slot
from autograder.repair.rebuild import Rebuilt, rebuild
from autograder.run.kernel import COURSE
from autograder.run.launcher import Launcher
from autograder.run.notebook import NotebookRun, OutOfTime
from autograder.run.session import Session
from wordlabs import course_data

# Once confined, the kernel can't read the instructor's package.
_FOR_THE_KERNEL = ("autograder.hidden", "autograder.run.kernel")
_MAX_TOLD = 2000


@dataclass
class Finding:
    test: str
    # Empty if it passed.
    failure: str = ""


def second_opinion(course: Course, lab: str, student: str, launcher: Launcher) -> list[Finding]:
    plan = released_plan(course, lab, launcher)
    try:
        files = Files.read(course.submitted / student / lab, plan.limits)
        choice = choose(files, lab, plan.blueprints, likenesses(course))
    except Ungradable as reason:
        return [Finding("submission", f"It can't be run: {reason}.")]
    findings: list[Finding] = []
    for blueprint in plan.blueprints:
        handed = choice.notebooks.get(blueprint.name)
        rebuilt = rebuild(blueprint, handed.pieces if handed else [])
        beside = (files_beside(handed, files) if handed else {}) | plan.data_files
        try:
            findings += _try(course, plan, launcher, rebuilt, beside)
        except OutOfTime as reason:
            findings.append(Finding(blueprint.name, f"It had to be stopped: {reason}."))
    return findings


def _try(
    course: Course, plan: Plan, launcher: Launcher, rebuilt: Rebuilt, files: dict[str, bytes]
) -> Iterator[Finding]:
    limits = plan.limits
    # A first run finds the cells that break down, so that nbval is given what grading runs.
    with NotebookRun(rebuilt, lambda: Session(launcher, around, limits), files, limits) as run:
        around = plan.surroundings_for(list(run.code.values()))
        run.session(innocent=True)
    cells, tests = _cells(run)
    for_kernel = replace(around, modules=around.modules + _FOR_THE_KERNEL, may_listen=True)
    with Session(launcher, for_kernel, limits) as session:
        session.add_files(files)
        session.add_files({f"{COURSE}/{n}": file for n, file in _own_course(course, plan).items()})
        run_with_nbval(cells, session, limits.cell_seconds)
    for slot, cell in tests.items():
        yield Finding(slot.id, _failure(slot, cell)[:_MAX_TOLD])


def _cells(run: NotebookRun) -> tuple[list[Cell], dict[Slot, Cell]]:
    """As in grading, an exercise is checked last, with names as they were where its test stands."""
    cells, last, tests = [], [], {}
    for number, step in enumerate(run.rebuilt.steps):
        slot = step.slot
        if slot and slot.exercise:
            tests[slot] = Cell(slot.test, is_test=True)
            cells.append(Cell(f"_names_at_{number} = globals().copy()"))
            last += [Cell(f"globals().update(_names_at_{number})"), tests[slot]]
        elif slot and slot.role is Role.TEST:
            tests[slot] = Cell(slot.test, is_test=True)
            cells.append(tests[slot])
        elif step in run.code:
            whole = [] if step in run.stopped else [run.code[step]]
            cells += map(Cell, whole + run.salvaged.get(step, []))
    return cells + last, {slot: cell for slot, cell in tests.items() if slot.points}


def _failure(slot: Slot, cell: Cell) -> str:
    assert slot.points is not None
    if not cell.ran:
        return "It was not run, as the kernel had been stopped."
    if not cell.failure and (score := partial_credit(cell.last_value, slot.points)) < slot.points:
        return f"It gives {score:g} of {slot.points:g}."
    return cell.failure


def _own_course(course: Course, plan: Plan) -> dict[Path, bytes | Path]:
    """The real settings are left out: they may name students, and hold passwords."""
    files: dict[Path, bytes | Path] = {
        Path(CONFIG_FILE): f"c.Wordlabs.seed = {course.settings.seed}".encode(),
        Path("source", ".empty"): b"",
    }
    record = library.record_file(course, plan.lab)
    files[course_data.LOCATION / record.relative_to(course.data)] = record
    for module in {module for b in plan.blueprints for module in b.exercises.values()}:
        for file in [*library.files(course, module), *course.work.glob(f"keys/{module}-*.json")]:
            depth = 2 if file == library.solutions_file(course, module) else 3
            files[Path(*file.parts[-depth:])] = file
    return {name: file for name, file in files.items() if isinstance(file, bytes) or file.exists()}
