"""`wordlabs import` and `wordlabs export`: work in from an LMS, and marks out."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import list_by_reason, say
from wordlabs.errors import WordlabsError


class Source(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    PLAIN = "plain"


class Target(StrEnum):
    CSV = "csv"
    CANVAS = "canvas"
    MOODLE = "moodle"


def register(app: typer.Typer) -> None:
    app.command("import")(import_)
    app.command()(export)


def import_(
    lab: Annotated[str, typer.Argument(help="The lab that was handed in.")],
    archive: Annotated[Path, typer.Argument(help="The LMS's zip, or a zip or folder by student.")],
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Canvas's gradebook, Moodle's worksheet, or a class list."
        ),
    ] = None,
    form: Annotated[
        Source | None, typer.Option("--format", help="Only if the file names mislead.")
    ] = None,
) -> None:
    """Put an LMS download into submitted/."""
    from autograder.course import Course
    from autograder.intake.lms.download import import_download
    from autograder.intake.lms.place import Outcome

    course = Course.open()
    (lab,) = course.labs([lab])
    download, outcomes = import_download(course, lab, archive, roster, form)
    counts = Counter(outcomes.values())
    told = ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome])
    say(f"{lab}, from a {download.lms} download: {told or 'no submissions'}.", style="bold")
    usual = (Outcome.NEW, Outcome.UNCHANGED)
    list_by_reason(
        "Changed or passed over", ((s, how) for s, how in outcomes.items() if how not in usual)
    )
    list_by_reason("Not placed", download.unplaced, "yellow")
    list_by_reason("Refused", download.refused, "red")
    for note in download.notes:
        say(note)
    if not outcomes:
        raise WordlabsError(f"Nothing in {archive} could be imported.")


def export(
    output: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    labs: Labs = None,
    form: Annotated[Target, typer.Option("--format", help="What to write.")] = Target.CSV,
    template: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Your download: Canvas's gradebook or Moodle's worksheet."
        ),
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="[LAB=]TITLE", help="A lab's column in Canvas.")
    ] = None,
    provisional: Annotated[
        bool, typer.Option("--provisional", help="Also give marks that wait for a person.")
    ] = False,
) -> None:
    """Write the marks as a plain CSV file, or into your LMS's own sheet."""
    from autograder.course import Course
    from autograder.report.export.run import export_marks

    for lab in export_marks(Course.open(), labs, form, output, template, column, provisional):
        where = f" under {lab.destination}" if lab.destination else ""
        marks = f"{lab.written} mark{'s' * (lab.written != 1)}"
        say(f"{lab.lab}: {marks}{where}; {len(lab.held)} held back.", style="bold")
        list_by_reason("Held back", lab.held, "yellow")
        list_by_reason("Notes", lab.notes)
    say(f"Wrote {output}.")
