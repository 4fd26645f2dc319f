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


class LabGrader:
    """Takes one lab's submissions in turn. Only the reference's process outlasts each of them."""

    def __init__(self, plan: Plan, launcher: Launcher) -> None:
        self._plan, self._launcher = plan, launcher
        self.reference = Reference(
            lambda: Session(launcher, plan.surroundings, plan.limits), plan.solutions
        )

    def close(self) -> None:
        self.reference.close()

    def grade(self, student: str, files: Files) -> Graded:
        graded = Graded(Result(student, self._plan.lab))
        try:
            choice = choose(files, self._plan.lab, self._plan.blueprints, self._plan.likenesses)
        except Ungradable as reason:
            graded.result.problem = str(reason)
            return graded
        graded.result.repairs += choice.notes
        for blueprint in self._plan.blueprints:
            handed = choice.notebooks.get(blueprint.name)
            self._grade_notebook(graded, blueprint, handed, files)
        return graded

    def _grade_notebook(
        self,
        graded: Graded,
        blueprint: Blueprint,
        handed: Handed | None,
        files: Files,
    ) -> None:
        rebuilt = rebuild(blueprint, handed.pieces if handed else [])
        own = files_beside(handed, files) if handed else {}
        results, run = self.examine(rebuilt, own)
        self._weigh_rivals(results, rebuilt, own)
        repairs = rebuilt.repairs + [
            f"used the course's {name}, not the changed copy"
            for name, content in self._plan.data_files.items()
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
        prefix = f"{blueprint.name}: " * (len(self._plan.blueprints) > 1)
        graded.result.repairs += [prefix + repair for repair in dict.fromkeys(repairs)]
        graded.result.cells += results
        graded.notebooks[blueprint.name] = graded_notebook(run, results)

    def examine(
        self, rebuilt: Rebuilt, own_files: dict[str, bytes]
    ) -> tuple[list[CellResult], NotebookRun]:
        def start() -> Session:
            return Session(
                self._launcher,
                self._plan.surroundings_for(list(run.code.values())),
                self._plan.limits,
            )

        with (
            # A rule may look words up in the lab's vectors.
            course_data.using(self._launcher.data, self._plan.surroundings.vectors),
            NotebookRun(
                rebuilt, start, own_files | self._plan.data_files, self._plan.limits
            ) as run,
        ):
            return Examination(run, self._plan.keys, self.reference).results(), run

    def _weigh_rivals(
        self,
        results: list[CellResult],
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
            for mine, theirs in zip(results, self.examine(other, own_files)[0], strict=True):
                rival = by_answer.get(mine.answer)
                if rival is None or mine.score is None or theirs.score is None:
                    continue
                if theirs.score > mine.score or (rival.is_copy and theirs.score != mine.score):
                    mine.doubt = (
                        f"two cells answer it: one earns {mine.score:g}, one {theirs.score:g}"
                    )
                elif turn == _MAX_RIVALS and mine.score < mine.points:
                    mine.doubt = mine.doubt or f"more than {_MAX_RIVALS + 1} cells answer it"


def files_beside(handed: Handed, files: Files) -> dict[str, bytes]:
    folder = PurePosixPath(handed.file).parent
    return {
        PurePosixPath(name).relative_to(folder).as_posix(): content
        for name, content in files.contents.items()
        if PurePosixPath(name).is_relative_to(folder) and name != handed.file
    }
