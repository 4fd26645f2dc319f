"""`wordlabs feedback` and `wordlabs report`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import list_by_reason, progress_bar, say
from wordlabs.errors import WordlabsError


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
    from autograder.course import Course
    from autograder.report import pack as packing
    from autograder.report.feedback import feedback_for
    from autograder.report.page import counted

    course = Course.open()
    chosen = course.labs(labs)
    if pack:
        packing.check_destination(pack)
        if len(chosen) != 1:
            raise WordlabsError("An LMS takes feedback for one lab at a time: name one to pack.")

    found = False
    for lab in chosen:
        written = []
        with progress_bar(lab, 1 if student else len(course.students(lab))) as advance:
            for one in feedback_for(course, lab, student):
                written.append(one)
                advance()
        if written:
            found = True
            folder = course.feedback / (student or "STUDENT") / lab
            say(f"{lab}: feedback on {counted(len(written), 'submission')} in {_near(folder)}/")
        everyone = [one.marks for one in written]
        if waiting := sum(not (marks.final or marks.problem) for marks in everyone):
            say(f"Not final until a person has looked: {waiting}")
        list_by_reason("Not graded", ((m.student, m.problem) for m in everyone if m.problem))
        faults = ((one.marks.student, fault) for one in written for fault in one.faults)
        list_by_reason("With the marks, but without the notebook", faults, "yellow")
        if pack and written:
            left_out = packing.pack(course, lab, written, pack)
            say(f"Packed {len(written) - len(left_out)} of them in {pack}")
            list_by_reason("Left out", left_out.items(), "yellow")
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
        say(f"{file.stem}: {_near(file)}")


def _near(path: Path) -> Path:
    here = Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
