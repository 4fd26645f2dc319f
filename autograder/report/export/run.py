"""An export from start to finish. Nothing is written unless all of it can be."""

from pathlib import Path

from autograder.course import Course
from autograder.intake.lms.people import People
from autograder.intake.lms.roster import Roster
from autograder.report.export import canvas, moodle, plain
from autograder.report.export.outgoing import Outgoing
from wordlabs.errors import WordlabsError


def export_marks(
    course: Course,
    chosen: list[str] | None,
    form: str,
    output: Path,
    template: Path | None = None,
    columns: list[str] | None = None,
    provisional: bool = False,
) -> list[Outgoing]:
    """Writes `output`, and gives the account of each lab that is in it."""
    _check_options(form, output, template, columns)
    roster = Roster.read(template) if template else None
    people = People(course)
    labs = [Outgoing.read(course, lab, people, provisional) for lab in course.labs(chosen)]
    labs = [lab for lab in labs if lab.marks]
    if roster is None:
        content = plain.write(labs)
    elif not labs:
        raise WordlabsError("There are no marks to export: nothing has been handed in.")
    else:
        if form == "canvas":
            canvas.fill(roster, labs, people, _columns(course, labs, columns), course.labs())
        else:
            labs = [_lab_of_worksheet(roster, labs)]
            moodle.fill(roster, labs[0], people)
        content = roster.table.to_bytes()
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(content)
    except OSError as error:
        raise WordlabsError(f"{output} can't be written: {error.strerror}.") from error
    return labs


def _check_options(
    form: str, output: Path, template: Path | None, columns: list[str] | None
) -> None:
    if form == "csv" and template:
        raise WordlabsError("--template goes with --format canvas or --format moodle.")
    if form != "csv" and not template:
        raise WordlabsError(
            f"--format {form} fills in the file that you download from {form.title()}: "
            "give it with --template FILE."
        )
    if columns and form != "canvas":
        raise WordlabsError("--column goes with --format canvas.")
    if template and output.resolve() == template.resolve():
        raise WordlabsError(f"{template} is your record of the earlier grades: write elsewhere.")


def _columns(course: Course, labs: list[Outgoing], columns: list[str] | None) -> dict[str, str]:
    chosen = {}
    for text in columns or []:
        lab, _, title = text.partition("=")
        if title and lab in course.labs():
            chosen[lab] = title
        elif len(labs) == 1:
            chosen[labs[0].lab] = text
        else:
            raise WordlabsError(f'--column {text!r}: for several labs, write "LAB=TITLE".')
    return chosen


def _lab_of_worksheet(roster: Roster, labs: list[Outgoing]) -> Outgoing:
    """Moodle's participant numbers belong to one assignment, so they can tell which."""
    if len(labs) > 1:
        labs = [
            lab
            for lab in labs
            if any(roster.find(key) for receipt in lab.receipts.values() for key in receipt.keys)
        ]
    if len(labs) != 1:
        raise WordlabsError(f"{roster.table.file} is for one assignment: name its lab.")
    return labs[0]
