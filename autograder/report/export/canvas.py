"""Filling in the file that Canvas's Gradebook exports: a column for each assignment."""

import re

from autograder.intake.lms.people import People
from autograder.intake.lms.roster import Roster
from autograder.intake.lms.table import Row, Table, heading
from autograder.report.export import sheet
from autograder.report.export.outgoing import Outgoing
from wordlabs.errors import WordlabsError

_KIND = "a Canvas gradebook"
_ASSIGNMENT = re.compile(r"(.*?)(?:\s*\((\d+)\))?", re.DOTALL)


def fill(
    roster: Roster, labs: list[Outgoing], people: People, chosen: dict[str, str], course: list[str]
) -> None:
    """`chosen` gives the columns that the instructor named; `course` is every lab's name."""
    table = roster.table
    table.require("ID", _KIND)
    possible = _points_row(table)
    taken: dict[int, str] = {}
    for lab in labs:
        others = [name for name in course if name != lab.lab] if len(labs) == 1 else None
        column = _column(table, possible, lab.lab, chosen.get(lab.lab), others)
        title = table.header[column]
        if taken.setdefault(column, lab.lab) != lab.lab:
            raise WordlabsError(f"{taken[column]} and {lab.lab} can't share the column {title!r}.")
        points = sheet.read_points(table, possible, column)
        mark = sheet.decimal_mark(table, possible[column])
        lab.destination = f"{title!r}, out of {float(points):g}"
        for row, _, marks in sheet.match(lab, roster, people):
            if row[column].casefold() in ("ex", "excused"):
                lab.held.append((marks.student, "excused in Canvas"))
            elif lab.release(marks):
                grade = sheet.scaled(marks, points)
                if change := sheet.enter(table, row, column, grade, mark):
                    lab.notes.append((marks.student, change))


def _points_row(table: Table) -> Row:
    for row in table.rows:
        if heading("Points Possible") in map(heading, row.cells):
            return row
    raise WordlabsError(f"{table.file} is not {_KIND}: it has no row 'Points Possible'.")


def _column(
    table: Table, possible: Row, lab: str, chosen: str | None, others: list[str] | None
) -> int:
    """With `others`, a sheet's only assignment will do, unless it is named after one of them."""
    titles = enumerate(map(_ASSIGNMENT.fullmatch, table.header.cells))
    assignments = {
        at: found for at, found in titles if found and (found[2] or possible[at][:1].isdigit())
    }
    if chosen:
        fitting = [
            at
            for at, found in assignments.items()
            if heading(chosen) in map(heading, (found[0], *found.groups("")))
        ]
    else:
        fitting = [at for at, found in assignments.items() if _is_named(found[1], lab)]
        if others is not None and len(assignments) == 1:
            ((at, found),) = assignments.items()
            fitting = fitting or [at] * (not any(_is_named(found[1], name) for name in others))
    if len(fitting) != 1:
        listed = ", ".join(repr(assignments[at][0]) for at in fitting or assignments) or "none"
        raise WordlabsError(
            f"{table.file} has {'more than one' if fitting else 'no'} column for {chosen or lab}. "
            f'Its assignments are: {listed}. Name one with --column "{lab}=TITLE", '
            "or name only the labs to export."
        )
    return fitting[0]


def _is_named(title: str, lab: str) -> bool:
    """03-tf-idf is named by "Lab 3: TF-IDF", "TF-IDF" and "Lab 03", but not by "TF-IDF quiz"."""

    def plain(text: str) -> str:
        return heading(re.sub(r"(?i)\blab(?![a-z])|(?<!\d)0+(?=\d)", "", text))

    number = re.match(r"\d*", plain(lab))
    parts = (number[0], plain(lab)[number.end() :]) if number else ()
    return bool(plain(title)) and plain(title) in (plain(lab), *parts)
