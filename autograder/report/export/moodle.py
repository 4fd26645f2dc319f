"""Filling in the grading worksheet of one Moodle assignment."""

from autograder.intake.lms.people import People
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.roster import Person, Roster
from autograder.intake.lms.table import Row, Table
from autograder.record.times import read_clock
from autograder.report.export import sheet
from autograder.report.export.outgoing import Outgoing

_KIND = "a Moodle grading worksheet for an assignment marked in points"


def fill(roster: Roster, lab: Outgoing, people: People) -> None:
    table = roster.table
    # Moodle refuses a worksheet that lacks any of the first three.
    _, _, column, maximum = (
        table.require(name, _KIND)
        for name in ("Identifier", "Last modified (grade)", "Grade", "Maximum Grade")
    )
    changeable = table.column("Grade can be changed")
    mark = sheet.decimal_mark(table, roster.people[0][0][maximum])
    for row, person, marks in sheet.match(lab, roster, people):
        points = sheet.read_points(table, row, maximum)
        lab.destination = f"'Grade', out of {float(points):g}"
        if _is_newer(table, row, person, lab.receipts.get(marks.student)):
            lab.held.append((marks.student, "Moodle has a later attempt: import it"))
        elif row[changeable].casefold() in ("no", "n", "false", "0"):
            lab.held.append((marks.student, "the grade is locked in Moodle"))
        elif lab.release(marks):
            grade = sheet.scaled(marks, points)
            if grade > points:
                grade = points
                lab.notes.append((marks.student, "cut to the maximum, as Moodle takes no more"))
            if change := sheet.enter(table, row, column, grade, mark):
                lab.notes.append((marks.student, change))


def _is_newer(table: Table, row: Row, person: Person, receipt: Receipt | None) -> bool:
    """Whether the row tells of a later attempt than was imported. It must be the same lab's."""
    if not receipt or receipt.lms != "moodle":
        return False
    if f"participant:{person.participant}" not in receipt.keys:
        raise table.error(
            row,
            f"this person's work was not imported as participant {person.participant}, "
            "so this is another assignment's worksheet",
        )
    if not (person.handed_in and receipt.order):
        return False
    return Receipt.order_of(read_clock(person.handed_in, None, table.where(row))) > receipt.order
