"""What filling in Canvas's sheet and Moodle's have in common: whose row is whose, and numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from autograder.intake.lms.people import People
from autograder.intake.lms.roster import Person, Roster
from autograder.intake.lms.table import Row, Table
from autograder.record.marks import Marks
from autograder.report.export.outgoing import Outgoing
from wordlabs.errors import WordlabsError

_NUMBER = re.compile(r"(\d+|[1-9]\d{0,2}(?:[., '\u00a0\u202f]\d{3})+)(?:([.,])(\d+))?")
# 1,000 and 1.000 are a thousand in one country and one in another.
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def match(lab: Outgoing, roster: Roster, people: People) -> Iterator[tuple[Row, Person, Marks]]:
    """The rows that have marks. Rows and marks that are left over are listed in `lab`."""
    imported = defaultdict(set)
    for student, receipt in lab.receipts.items():
        for key in receipt.keys:
            imported[key].add(student)
    rows, absent = defaultdict(list), []
    shared = {}
    for row, person in roster.people:
        students = imported[f"canvas:{person.canvas_id}"] | set(people.find_all(person))
        students |= imported[f"participant:{person.participant}"]
        students &= lab.marks.keys()
        for student in students:
            rows[student].append((row, person))
            if len(students) > 1:
                shared[student] = f"line {row.line} fits {' and '.join(sorted(students))} alike"
        if not students:
            absent.append(person.ids[0] if person.ids else f"participant {person.participant}")

    name = roster.table.file.name
    if lab.marks and not rows:
        raise WordlabsError(
            f"No one who handed in {lab.lab} (such as {min(lab.marks)}) has a row in {name}. "
            "Is it the download for this course and this assignment?"
        )
    for student, marks in lab.marks.items():
        found = rows[student]
        if not found:
            lab.held.append((student, f"no row in {name}"))
        elif student in shared:
            lab.held.append((student, f"in {name}, {shared[student]}"))
        elif any(person != found[0][1] for _, person in found):
            lines = " and ".join(str(row.line) for row, _ in found)
            lab.held.append((student, f"lines {lines} of {name} both fit"))
        else:
            yield from ((row, person, marks) for row, person in found)
    lab.notes += [(who, "nothing handed in, so the cell is as it was") for who in absent]


def _read_number(text: str) -> Decimal | None:
    found = _NUMBER.fullmatch(text)
    return Decimal(re.sub(r"\D", "", found[1]) + "." + (found[3] or "0")) if found else None


def read_points(table: Table, row: Row, column: int) -> Decimal:
    """What the LMS marks the assignment out of."""
    text, title = row[column], table.header[column]
    if _EITHER_WAY.fullmatch(text):
        raise table.error(row, f"{text!r} under {title!r} can be read two ways: write it as 20.00")
    if not (points := _read_number(text)):
        raise table.error(row, f"{text!r} under {title!r} is not a number of points above 0")
    return points


def decimal_mark(table: Table, points: str) -> str:
    """That of `points`, or else of the sheet's first decimal, or what its separator implies."""
    for cells in ([points], (cell for row in table.rows for cell in row.cells)):
        for cell in cells:
            if (found := _NUMBER.fullmatch(cell)) and found[2] and not _EITHER_WAY.fullmatch(cell):
                return found[2]
    return "," if table.separator == ";" else "."


def scaled(marks: Marks, points: Decimal) -> Decimal:
    if not marks.max_score:
        raise WordlabsError(f"{marks.lab} carries no points, so its marks can't be scaled.")
    # Rounding first keeps a float's last digit from deciding which way a half goes.
    exact = Decimal(f"{marks.score:.8f}") * points / Decimal(f"{marks.max_score:.8f}")
    return exact.quantize(Decimal("0.01"), ROUND_HALF_UP)


def enter(table: Table, row: Row, column: int, grade: Decimal, mark: str) -> str:
    """Writes `grade` unless it is there already. Says so if that replaces another."""
    before, after = row[column], str(grade).replace(".", mark)
    if _read_number(before) == grade:
        return ""
    table.fill(row, column, after)
    return f"{before} is replaced by {after}" if before not in ("", "-") else ""
