"""`wordlabs import` and `wordlabs export`: work in from an LMS, and marks out."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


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
        Path | None, typer.Option(help="Canvas's gradebook, Moodle's worksheet, or a class list.")
    ] = None,
    form: Annotated[
        Source | None, typer.Option("--format", help="Only if the file names mislead.")
    ] = None,
) -> None:
    """Put an LMS download into submitted/."""
    from autograder.course import Course
    from autograder.intake.lms.download import import_download
    from autograder.intake.lms.place import Outcome
    from wordlabs.errors import WordlabsError

    course = Course.open()
    (lab,) = course.labs([lab])
    download, outcomes = import_download(course, lab, archive, roster, form)
    counts = Counter(outcomes.values())
    told = ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome])
    _say(f"{lab}, from a {download.lms} download: {told or 'no submissions'}.", style="bold")
    usual = (Outcome.NEW, Outcome.UNCHANGED)
    _list("Changed or passed over", ((s, how) for s, how in outcomes.items() if how not in usual))
    _list("Not placed", download.unplaced, "yellow")
    _list("Refused", download.refused, "red")
    for note in download.notes:
        _say(note)
    if not outcomes:
        raise WordlabsError(f"Nothing in {archive} could be imported.")


def export(
    output: Annotated[Path, typer.Option(help="The file to write.")],
    labs: Annotated[list[str] | None, typer.Argument(help="All that were handed in.")] = None,
    form: Annotated[Target, typer.Option("--format", help="What to write.")] = Target.CSV,
    template: Annotated[
        Path | None, typer.Option(help="Your download: Canvas's gradebook or Moodle's worksheet.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="A lab's column in Canvas, as TITLE or LAB=TITLE.")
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
        _say(f"{lab.lab}: {marks}{where}; {len(lab.held)} held back.", style="bold")
        _list("Held back", lab.held, "yellow")
        _list("Notes", lab.notes)
    _say(f"Wrote {output}.")


def _list(title: str, items: Iterable[tuple[str, str]], style: str = "") -> None:
    """Prints (who, why) pairs, with all who share a reason on one line."""
    by_reason = defaultdict(list)
    for who, why in items:
        by_reason[why].append(who)
    if by_reason:
        _say(f"{title}:", style=style)
        _say(*(f"  {', '.join(who)}: {why}" for why, who in by_reason.items()))


def _say(*lines: str, style: str = "") -> None:
    from rich import get_console

    # A file's name may hold what a terminal would obey.
    shown = ("".join(c if c.isprintable() else "?" for c in line) for line in lines)
    console = get_console()
    text = "\n".join(shown).encode(console.encoding, "replace").decode(console.encoding)
    console.out(text, style=style, highlight=False)
