"""Builds labs: everything is made and checked in memory, and only then written."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder import cells, library
from autograder.build.handout import check_other_labs, write_handout
from autograder.build.leaks import Secrets
from autograder.build.link import link_solutions
from autograder.build.record import lab_record
from autograder.build.release import make_release, to_bytes, work_digest
from autograder.cells import Notebook
from autograder.course import Course
from autograder.judge.plan import Plan, make_plan
from autograder.judge.submission import LabGrader
from autograder.record.structure import register
from autograder.repair.blueprint import Blueprint
from autograder.repair.rebuild import solved, untouched
from autograder.run.launcher import Launcher
from autograder.storage import write_whole
from wordlabs import vectors
from wordlabs.errors import WordlabsError


@dataclass
class Built:
    plan: Plan
    # What to write, or None for a file of an earlier build that is no longer wanted.
    files: dict[Path, bytes | None]
    changed: bool = False


def build_labs(
    course: Course, labs: list[str], launcher: Launcher, on_progress: Callable[[], None]
) -> list[Built]:
    # Raises if the set has gone.
    vectors.files(course.settings.vectors, course.data)
    check_other_labs(course, labs)
    built = []
    for lab in labs:
        try:
            built.append(_prepare(course, lab, launcher))
        except WordlabsError as error:
            raise WordlabsError(f"{lab}: {error}\nNothing was changed.") from error
        on_progress()
    register(course, {one.plan.lab: one.plan.blueprints for one in built})
    for one in built:
        for file, content in one.files.items():
            if content is not None:
                one.changed |= write_whole(file, content)
            elif file.exists():
                file.unlink()
    write_handout(course)
    return built


def _prepare(course: Course, lab: str, launcher: Launcher) -> Built:
    sources = {file: cells.read_notebook(file) for file in course.notebooks(lab)}
    linked = [file for file, notebook in sources.items() if link_solutions(course, notebook)]
    releases = {file: make_release(course, notebook) for file, notebook in sources.items()}
    secrets = Secrets.of(sources.values())
    for release in releases.values():
        secrets.check_notebook(release)
    for file in library.own_kit_files(course):
        secrets.check_file(str(file.relative_to(course.root)), file.read_bytes())

    plain = {file: json.loads(json.dumps(release)) for file, release in releases.items()}
    blueprints = [Blueprint.of(file.stem, sources[file], plain[file]) for file in sources]
    plan = make_plan(course, lab, blueprints, course.settings.vectors, launcher)
    for name, content in plan.data_files.items():
        secrets.check_file(name, content)
    with closing(LabGrader(plan, launcher)) as grader:
        for blueprint, source in zip(blueprints, sources.values(), strict=True):
            _check_marks(grader, blueprint, source)

    released = plan.data_files | {file.name: to_bytes(nb) for file, nb in releases.items()}
    digests = {name: work_digest(name, content) for name, content in released.items()}
    record = library.record_file(course, lab)
    previous: dict[str, Any] = json.loads(record.read_bytes()) if record.exists() else {}
    files: dict[Path, bytes | None] = {file: to_bytes(sources[file]) for file in linked}
    for name, was in previous.get("released", {}).items():
        file = course.release / lab / name
        if file.is_file() and work_digest(name, file.read_bytes()) not in (was, digests.get(name)):
            raise WordlabsError(
                f"{file.relative_to(course.root)} has been edited, and building would overwrite "
                "it. Make the change in the source, then delete the edited file."
            )
        files[file] = None
    files |= {course.release / lab / name: content for name, content in released.items()}
    files[record] = lab_record(plan, digests, previous)
    return Built(plan, files)


def _check_marks(grader: LabGrader, blueprint: Blueprint, source: Notebook) -> None:
    """Grades the reference answers, and the untouched release."""
    results, run = grader.examine(solved(blueprint, source), {})
    for result in results:
        if result.score is not None and result.score < result.points:
            test = next(
                step for step in run.rebuilt.steps if step.slot and step.slot.id == result.cell
            )
            detail = f"\n{run.runs[test].message}" if test in run.runs else ""
            raise WordlabsError(
                f"The reference gets {result.score:g} of {result.points:g} in {result.cell!r}."
                f"\n\n{result.explanation}{detail}"
            )
    for result in grader.examine(untouched(blueprint), {})[0]:
        if result.score and result.title in blueprint.exercises:
            raise WordlabsError(
                f"The untouched release gets marks for {result.title}. Is all of its solution "
                "between ### BEGIN SOLUTION and ### END SOLUTION?"
            )
