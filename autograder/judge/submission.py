"""Grades one submission, from its files to a result. It touches nothing in the course folder."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.intake.choose import choose
from autograder.intake.files import Files, Ungradable
from autograder.intake.notebooks import Handed
from autograder.judge.examine import Examination
from autograder.judge.plan import Plan
from autograder.record.notebook import graded_notebook
from autograder.record.result import CellResult, Result
from autograder.repair.blueprint import Blueprint
from autograder.repair.rebuild import Rebuilt, rebuild
from autograder.run.launcher import Launcher
from autograder.run.notebook import NotebookRun
from autograder.run.reference import Reference
from autograder.run.selection import fails_only_here
from autograder.run.session import Session
from wordlabs import course_data

_MAX_RIVALS = 3


@dataclass
class Graded:
    result: Result
    # What belongs in autograded/, by the notebook's name.
    notebooks: dict[str, bytes] = field(default_factory=dict)


def grade_submission(plan: Plan, launcher: Launcher, student: str, files: Files) -> Graded:
    graded = Graded(Result(student, plan.lab))
    try:
        choice = choose(files, plan.lab, plan.blueprints, plan.likenesses)
    except Ungradable as reason:
        graded.result.problem = str(reason)
        return graded
    graded.result.repairs += choice.notes
    for blueprint in plan.blueprints:
        handed = choice.notebooks.get(blueprint.name)
        _grade_notebook(graded, plan, launcher, blueprint, handed, files)
    return graded


def _grade_notebook(
    graded: Graded,
    plan: Plan,
    launcher: Launcher,
    blueprint: Blueprint,
    handed: Handed | None,
    files: Files,
) -> None:
    rebuilt = rebuild(blueprint, handed.pieces if handed else [])
    own = files_beside(handed, files) if handed else {}
    results, run = examine(plan, launcher, rebuilt, own)
    _weigh_rivals(results, plan, launcher, rebuilt, own)
    repairs = rebuilt.repairs + [
        f"used the course's {name}, not the changed copy"
        for name, content in plan.data_files.items()
        if own.get(name, content) != content
    ]
    repairs += [
        f"left out an added cell that had to be stopped: {reason}"
        for step, reason in run.stopped.items()
        if step.slot is None
    ]
    repairs += [
        f"ran the definitions in a cell that ends with {ran.error} here: {step.slot.id}"
        for step, ran in run.runs.items()
        if step.slot and step.slot.defines and fails_only_here(step, ran.error)
    ]
    if handed is None:
        repairs = []
        for result in results:
            result.doubt = f"{blueprint.name}.ipynb was not handed in"
    prefix = f"{blueprint.name}: " * (len(plan.blueprints) > 1)
    graded.result.repairs += [prefix + repair for repair in dict.fromkeys(repairs)]
    graded.result.cells += results
    graded.notebooks[blueprint.name] = graded_notebook(run, results)


def examine(
    plan: Plan, launcher: Launcher, rebuilt: Rebuilt, own_files: dict[str, bytes]
) -> tuple[list[CellResult], NotebookRun]:
    # A rule may look words up in the lab's vectors.
    course_data.use(launcher.data, plan.surroundings.vectors)

    def start() -> Session:
        return Session(launcher, plan.surroundings_for(list(run.code.values())), plan.limits)

    with (
        NotebookRun(rebuilt, start, own_files | plan.data_files, plan.limits) as run,
        plan_reference(plan, launcher) as reference,
    ):
        return Examination(run, plan.keys, reference).results(), run


def plan_reference(plan: Plan, launcher: Launcher) -> Reference:
    return Reference(lambda: Session(launcher, plan.surroundings, plan.limits), plan.solutions)


def files_beside(handed: Handed, files: Files) -> dict[str, bytes]:
    folder = PurePosixPath(handed.file).parent
    return {
        PurePosixPath(name).relative_to(folder).as_posix(): content
        for name, content in files.contents.items()
        if PurePosixPath(name).is_relative_to(folder) and name != handed.file
    }


def _weigh_rivals(
    results: list[CellResult],
    plan: Plan,
    launcher: Launcher,
    rebuilt: Rebuilt,
    own_files: dict[str, bytes],
) -> None:
    """Where two cells answer one exercise and earn different marks, a person must choose."""
    for turn in range(_MAX_RIVALS + 1):
        rivals = {slot: found[turn] for slot, found in rebuilt.rivals.items() if found[turn:]}
        if not rivals:
            return
        by_answer = {slot.id: rival for slot, rival in rivals.items()}
        other = rebuilt.with_rivals({slot: rival.source for slot, rival in rivals.items()})
        for mine, theirs in zip(results, examine(plan, launcher, other, own_files)[0], strict=True):
            rival = by_answer.get(mine.answer)
            if rival is None or mine.score is None or theirs.score is None:
                continue
            if theirs.score > mine.score or (rival.is_copy and theirs.score != mine.score):
                mine.doubt = f"two cells answer it: one earns {mine.score:g}, one {theirs.score:g}"
            elif turn == _MAX_RIVALS and mine.score < mine.points:
                mine.doubt = mine.doubt or f"more than {_MAX_RIVALS + 1} cells answer it"
