"""The `grade` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import print_table, progress_bar
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from autograder.course import Course
    from autograder.record.marks import Marks
    from autograder.run.launcher import Launcher


def register(app: typer.Typer) -> None:
    app.command()(grade)


def grade(
    labs: Labs = None,
    student: Annotated[str | None, typer.Option(metavar="ID", help="Only this student.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Submissions at a time. [default: one a core]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Also what has not changed.")] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let students' code do all that you can.")
    ] = False,
) -> None:
    """Grade what is new or changed in submitted/.

    Exits with 1 if any submission could not be graded.
    """
    from autograder.course import Course
    from autograder.run.launcher import Launcher, require_confinement

    course = Course.open()
    chosen = course.labs(labs)
    if student and not any(student in course.students(lab) for lab in chosen):
        raise WordlabsError(f"{student!r} has handed in nothing for {', '.join(chosen)}.")
    if not unconfined:
        require_confinement(
            ", or run `wordlabs grade --unconfined` if you trust the submissions with all of "
            "your files"
        )
    with Launcher.for_course(course, confined=not unconfined) as launcher:
        grade_class(course, chosen, launcher, student, jobs, force, scheduler)
    if not summarise(course, chosen, student):
        raise typer.Exit(1)


def grade_class(
    course: "Course",
    labs: list[str],
    launcher: "Launcher",
    student: str | None = None,
    jobs: int | None = None,
    force: bool = False,
    scheduler: str | None = None,
) -> None:
    import time

    from autograder.grading import Grading, course_lock, find_pending

    with course_lock(course):
        started = time.monotonic()
        if not (pending := find_pending(course, labs, student, force)):
            print("Nothing new to grade.")
            return
        with progress_bar("Grading", len(pending)) as advance:
            grading = Grading(course, pending, launcher, jobs, advance, scheduler)
            grading.run()
    plural = "s" * (len(pending) > 1)
    print(f"Took {len(pending)} submission{plural} in {time.monotonic() - started:.1f} s.")
    if grading.moved:
        moved = sorted((m.lab, m.student, f"{m.before:g}", f"{m.after:g}") for m in grading.moved)
        print_table(("Lab", "Student", "Before", "Now"), moved, "Automatic marks that moved")


def summarise(
    course: "Course", labs: list[str], student: str | None = None, everyone_up_to: int = 40
) -> bool:
    """Shows how things stand. Returns whether every submission has marks.

    A larger class than `everyone_up_to` has lines only for those who need attention.
    """
    from autograder.record.marks import read_marks
    from autograder.record.result import Status

    by_lab = {
        lab: [marks for marks in read_marks(course, lab) if student in (None, marks.student)]
        for lab in labs
    }
    everyone = [marks for found in by_lab.values() for marks in found]
    listed = everyone
    if len(everyone) > everyone_up_to:
        listed = [marks for marks in everyone if marks.status is not Status.GRADED]
    if listed:
        print_table(("Lab", "Student", "Marks", "Status", "Notes"), map(_student_row, listed))
    rows = []
    for lab, found in by_lab.items():
        scores = [marks.score for marks in found if not marks.problem]
        counts = [sum(marks.status is status for marks in found) for status in Status]
        mean = f"{sum(scores) / len(scores):.1f}" if scores else ""
        rows += [(lab, *counts, mean, sum(marks.unmarked for marks in found))] * bool(found)
    if rows:
        headings = ("Lab", *(status.capitalize() for status in Status), "Mean", "Answers to mark")
        print_table(headings, rows)
    return not any(marks.problem for marks in everyone)


def _student_row(marks: "Marks") -> tuple[str, ...]:
    if marks.problem:
        return marks.lab, marks.student, "", marks.status, marks.problem
    doubts: dict[str, list[str]] = {}
    for cell in marks.cells:
        if cell.doubt:
            doubts.setdefault(cell.doubt, []).append(cell.result.title)
    notes = [f"{', '.join(titles)}: {doubt}" for doubt, titles in doubts.items()]
    notes += [*filter(None, [marks.lateness.doubt or marks.lateness.note]), *marks.repairs]
    notes += [f"{marks.unmarked} to mark by hand"] * bool(marks.unmarked)
    score = f"{round(marks.score, 2):g} / {marks.max_score:g}"
    return marks.lab, marks.student, score, marks.status, "; ".join(notes)
