"""Puts `wordlabs grade` behind `nbgrader autograde` and formgrader's Autograde button.

Preprocessors come too late for that. By then nbgrader has passed over work that is not a bare
.ipynb, copied whatever a submission's links lead to, and failed on a damaged file. It has no
setting for the converter itself, so importing this wraps `Autograde.start`. The wrapper acts only
on a converter whose settings name `ByWordlabs`; any other works as it always does.
"""

import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NoReturn

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import Autograde, NbGraderException

from autograder.course import CONFIG_FILE, GUARD_FILE, Course
from autograder.record.gradebook import query
from wordlabs.errors import WordlabsError


class ByWordlabs(NotebookExporter):
    """Named as `c.Autograde.exporter_class`."""

    def __init__(self, **_: Any) -> NoReturn:
        # Reached only if a later nbgrader gets round the wrapper. Nothing has been run by then.
        raise NbGraderException("This nbgrader can't hand over to wordlabs: use `wordlabs grade`.")


_plain_start = Autograde.start


def _start(converter: Autograde) -> None:
    if converter.exporter_class is not ByWordlabs:
        _plain_start(converter)
        return
    try:
        course = Course.open(Path(converter.coursedir.root))
        if (course.root / GUARD_FILE).exists() and "exporter_class" not in course.config.Autograde:
            # The config loads, and it is only the guard that names us.
            converter.exporter_class = NotebookExporter
            _plain_start(converter)
        else:
            _grade(converter, course)
    except WordlabsError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from error


Autograde.start = _start


def _grade(converter: Autograde, course: Course) -> None:
    _check_settings(converter, course)
    chosen = _chosen(converter, course)
    converter.run_pre_convert_hook()
    all_graded = True
    for lab, students in chosen.items():
        whom = [[]] if students == course.students(lab) else [[f"--student={s}"] for s in students]
        for options in whom:
            all_graded &= _run(converter, course, *options, *["--force"] * converter.force, lab)
    converter.run_post_convert_hook()
    if not all_graded:
        raise WordlabsError("Not everything was graded. The lines above say why.")


def _check_settings(converter: Autograde, course: Course) -> None:
    """Refuses what would otherwise be passed over in silence."""
    where = converter.coursedir
    if not converter.config.Execute.get("enabled", True):
        raise WordlabsError("wordlabs can't grade with --no-execute: saved outputs prove nothing.")
    if where.notebook_id != "*":
        raise WordlabsError("wordlabs grades a submission as a whole: leave out --notebook.")
    theirs = [Path(where.db_url.removeprefix("sqlite:///"))]
    ours = [course.gradebook]
    for step in ("source", "release", "submitted", "autograded"):
        theirs.append(Path(where.format_path(getattr(where, f"{step}_directory"), "ID", "LAB")))
        ours.append(getattr(course, step) / "ID" / "LAB")
    for their, our in zip(theirs, ours, strict=True):
        if (course.root / their).resolve() != our.resolve():
            raise WordlabsError(
                f"nbgrader would use {their}, and wordlabs {our}. wordlabs reads only the "
                f"course's own {CONFIG_FILE}, and needs nbgrader's usual directory_structure."
            )


def _chosen(converter: Autograde, course: Course) -> dict[str, list[str]]:
    """The students to grade, by lab."""
    where = converter.coursedir
    excluded = where.student_id_exclude.split(",")
    chosen = {}
    for lab in _matching(course.labs(), where.assignment_id):
        students = _matching(course.students(lab), where.student_id)
        if students := [student for student in students if student not in excluded]:
            chosen[lab] = students
    if not chosen:
        raise WordlabsError(
            f"Nothing was handed in for lab {where.assignment_id!r} by {where.student_id!r}."
        )
    if not converter.create_student:
        known = {row["id"] for row in query(course, "SELECT id FROM student")}
        if unknown := sorted({s for students in chosen.values() for s in students} - known):
            raise WordlabsError(f"The gradebook has no student {', '.join(unknown)}.")
    return chosen


def _matching(names: list[str], pattern: str) -> list[str]:
    return [pattern] if pattern in names else [n for n in names if fnmatchcase(n, pattern)]


def _run(converter: Autograde, course: Course, *arguments: str) -> bool:
    """In a process of its own: grading forks, and the caller may be a Jupyter server."""
    command = [sys.executable, "-P", "-X", "utf8", "-c", "from autograder.cli import main; main()"]
    done = subprocess.run(
        [*command, "grade", *arguments],
        cwd=course.root,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    for log, output in ((converter.log.info, done.stdout), (converter.log.error, done.stderr)):
        for line in filter(str.strip, output.decode(errors="replace").splitlines()):
            log("%s", line)
    return done.returncode == 0
