"""The plain CSV file: a row for each submission."""

import csv
import io
import re

from autograder.record.marks import Marks
from autograder.record.result import Status
from autograder.report.export.outgoing import Outgoing

COLUMNS = (
    "student_id",
    "assignment",
    "score",
    "max_score",
    "status",
    "score_so_far",
    "waiting_for",
    "late_penalty",
    "lateness",
    "handed_in",
    "repairs",
)
# Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def write(labs: list[Outgoing]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for lab in labs:
        writer.writerows(map(_as_text, _row(lab, marks)) for marks in lab.marks.values())
    return text.getvalue().encode(errors="replace")


def _row(lab: Outgoing, marks: Marks) -> list[str]:
    graded, handed_in = not marks.problem, marks.lateness.handed_in
    return [
        marks.student,
        marks.lab,
        _number(marks.score) if lab.release(marks) else "",
        _number(marks.max_score if marks.cells else lab.points),
        Status.NEEDS_A_PERSON if graded and not marks.final else marks.status,
        _number(marks.score) if graded else "",
        lab.waiting_for(marks),
        _number(marks.late_penalty) if graded else "",
        marks.lateness.note,
        handed_in.isoformat() if handed_in else "",
        "; ".join(marks.repairs),
    ]


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def _as_text(cell: str) -> str:
    """`cell` on one line, with an apostrophe before whatever would start a formula."""
    return _FORMULA.sub(r"\1'", re.sub(r"[\x00-\x1f]+", " ", cell))
