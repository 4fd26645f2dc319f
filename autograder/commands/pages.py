"""`wordlabs feedback` and `wordlabs report`."""

from pathlib import Path
from typing import Annotated

import typer

from wordlabs.errors import WordlabsError

Labs = Annotated[
    list[str] | None, typer.Argument(metavar="[LAB]...", help="All, if none is named.")
]


def register(app: typer.Typer) -> None:
    app.command()(feedback)
    app.command()(report)


def feedback(
    labs: Labs = None,
    student: Annotated[str | None, typer.Option(metavar="ID", help="This student's only.")] = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="Also zip one lab's pages for the LMS.")
    ] = None,
) -> None:
    """Write a page for each submission, under feedback/."""
    from rich.console import Console
    from rich.progress import track

    from autograder.course import Course
    from autograder.report import pack as packing
    from autograder.report.feedback import feedback_for
    from autograder.report.page import counted

    course, console = Course.open(), Console()
    chosen = course.labs(labs)
    if pack:
        packing.check_destination(pack)
        if len(chosen) != 1:
            raise WordlabsError("An LMS takes feedback for one lab at a time: name one to pack.")

    found = False
    for lab in chosen:
        pages = feedback_for(course, lab, student)
        total = 1 if student else len(course.students(lab))
        hidden = not console.is_terminal
        written = list(track(pages, "Writing", total, transient=True, disable=hidden))
        if written:
            found = True
            folder = course.feedback / (student or "STUDENT") / lab
            _say(f"{lab}: feedback on {counted(len(written), 'submission')} in {_near(folder)}/")
        everyone = [one.marks for one in written]
        if waiting := sum(not (marks.final or marks.problem) for marks in everyone):
            _say(f"  Not final until a person has marked them: {waiting}")
        _list("Not graded", {marks.student: marks.problem for marks in everyone})
        _list("Without the notebook", {one.marks.student: "; ".join(one.faults) for one in written})
        if pack and written:
            left_out = packing.pack(course, lab, written, pack)
            _say(f"Packed {len(written) - len(left_out)} of them in {pack}")
            _list("Left out", left_out)
    if not found:
        who = f"{student!r} has handed in nothing" if student else "Nothing has been handed in"
        raise WordlabsError(f"{who} for {', '.join(chosen)}, so there is no feedback to write.")


def report(labs: Labs = None) -> None:
    """Write a page for each lab on how the class did, under reports/."""
    from autograder.course import Course
    from autograder.report.class_report import write_reports

    course = Course.open()
    chosen = course.labs(labs)
    written = write_reports(course, chosen)
    if not written:
        raise WordlabsError(f"Nothing has been handed in for {', '.join(chosen)} to report on.")
    for file in written:
        _say(f"{file.stem}: {_near(file)}")


def _near(path: Path) -> Path:
    here = Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path


def _say(text: str) -> None:
    from rich import get_console

    get_console().print(text, markup=False, emoji=False, highlight=False, soft_wrap=True)


def _list(label: str, reasons: dict[str, str]) -> None:
    """Each reason once, with its students."""
    students: dict[str, list[str]] = {}
    for student, reason in reasons.items():
        if reason:
            students.setdefault(reason, []).append(student)
    for reason, who in students.items():
        _say(f"  {label} ({reason}): {', '.join(who)}")
