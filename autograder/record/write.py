"""Records graded submissions: notebooks in autograded/, then marks in one transaction."""

import os
import sqlite3
from typing import Any
from uuid import uuid4

from autograder import library
from autograder.course import Course
from autograder.intake.lms.receipt import TIMESTAMP
from autograder.record.result import CellResult, Result
from autograder.storage import write_whole

# Sharing nbgrader's file lets a result and its marks be written in one transaction.
RESULTS_TABLE = """
CREATE TABLE IF NOT EXISTS wordlabs_result (
    assignment TEXT NOT NULL,
    student_id TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (assignment, student_id)
)"""

_CELLS = """
SELECT n.name, cell.name, cell.type, cell.id FROM base_cell cell
JOIN notebook n ON n.id = cell.notebook_id WHERE n.assignment_id = ?"""

_MANUAL = """
SELECT g.manual_score, g.extra_credit, c.manual_comment FROM (SELECT 1)
LEFT JOIN grade g ON g.notebook_id = :notebook AND g.cell_id = :graded
LEFT JOIN comment c ON c.notebook_id = :notebook AND c.cell_id = :commented"""

_GRADE = """
INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_score = excluded.auto_score,
    needs_manual_grade = excluded.needs_manual_grade AND manual_score IS NULL"""

_COMMENT = """
INSERT INTO comment (id, notebook_id, cell_id, auto_comment) VALUES (?, ?, ?, ?)
ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_comment = excluded.auto_comment"""


def write_notebooks(course: Course, result: Result, notebooks: dict[str, bytes]) -> None:
    folder = course.autograded / result.student / result.lab
    for name, content in notebooks.items():
        write_whole(folder / f"{name}.ipynb", content)
    if not notebooks:
        return
    stamp = course.submitted / result.student / result.lab / TIMESTAMP
    if stamp.is_file() and not stamp.is_symlink():
        write_whole(folder / TIMESTAMP, stamp.read_bytes())
    else:
        (folder / TIMESTAMP).unlink(missing_ok=True)
    # Formgrader looks for a notebook's pictures beside it. Links keep them stored once.
    for name in library.data_files(course, result.lab):
        link = folder / name
        if os.name == "posix" and not os.path.lexists(link):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(os.path.relpath(course.release / result.lab / name, link.parent))


class Recorder:
    """Writes one lab's results into nbgrader's tables. The caller commits.

    The Gradebook's own methods commit for each cell, which is slow, and would leave a submission
    half recorded if the run were killed.
    """

    def __init__(self, connection: sqlite3.Connection, lab: str) -> None:
        self._connection, self._sql, self._lab = connection, connection.execute, lab
        self._sql(RESULTS_TABLE)
        self._assignment = self._value("SELECT id FROM assignment WHERE name = ?", (lab,))
        notebooks = "SELECT name, id FROM notebook WHERE assignment_id = ?"
        self._notebooks = dict(self._sql(notebooks, (self._assignment,)))
        rows = self._sql(_CELLS, (self._assignment,)).fetchall()
        self._graded = {(n, cell): id for n, cell, kind, id in rows if kind != "SolutionCell"}
        self._commented = {(n, cell): id for n, cell, kind, id in rows if kind != "GradeCell"}

    def _value(self, statement: str, parameters: Any) -> Any:
        row = self._sql(statement, parameters).fetchone()
        return row[0] if row else None

    def record(self, result: Result) -> Result | None:
        """Returns the result that this one replaces."""
        who = (self._lab, result.student)
        # Writing first takes the lock, so no manual mark can come between reading and writing.
        self._sql("INSERT OR IGNORE INTO student (id) VALUES (?)", (result.student,))
        stored = "SELECT result FROM wordlabs_result WHERE assignment = ? AND student_id = ?"
        previous = Result.from_json(text) if (text := self._value(stored, who)) else None
        if not result.problem:
            self._record_marks(result, previous.cells if previous else [])
        elif previous:
            # They say which answers the manual marks were given to.
            result.cells = previous.cells
        self._sql("REPLACE INTO wordlabs_result VALUES (?, ?, ?)", (*who, result.to_json()))
        return previous

    def _row(self, table: str, more: dict[str, Any], **identity: str) -> str:
        where = " AND ".join(f"{column} = :{column}" for column in identity)
        if found := self._value(f"SELECT id FROM {table} WHERE {where}", identity):
            return found
        row = identity | more | {"id": uuid4().hex}
        self._sql(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        return row["id"]

    def _record_marks(self, result: Result, before: list[CellResult]) -> None:
        submission = self._row(
            "submitted_assignment", {}, assignment_id=self._assignment, student_id=result.student
        )
        notebooks = {
            name: self._row(
                "submitted_notebook", {"flagged": False}, notebook_id=id, assignment_id=submission
            )
            for name, id in self._notebooks.items()
        }
        earlier = {(cell.notebook, cell.cell): cell for cell in before}
        remarks, grades = {}, []
        for cell in result.cells:
            place, notebook = (cell.notebook, cell.cell), notebooks[cell.notebook]
            if old := earlier.get(place):
                cell.set_aside = list(old.set_aside)
                if old.answer_digest != cell.answer_digest:
                    self._set_aside(cell, notebook)
            if cell.set_aside and not cell.doubt:
                cell.doubt = f"the answer has changed since it was given {cell.set_aside[-1]}"
            if cell.doubt or not cell.attempted:
                remark = f"Needs a person: {cell.doubt}." if cell.doubt else "No response."
                remarks[cell.notebook, cell.answer or cell.cell] = remark
            waits = cell.score is None or bool(cell.doubt)
            grades.append((uuid4().hex, notebook, self._graded[place], cell.score, waits))
        comments = [
            (uuid4().hex, notebooks[place[0]], id, remarks.get(place))
            for place, id in self._commented.items()
        ]
        self._connection.executemany(_GRADE, grades)
        self._connection.executemany(_COMMENT, comments)

    def _set_aside(self, cell: CellResult, notebook: str) -> None:
        """Moves what a marker gave to an earlier answer out of the marks, and into the result."""
        ids = {
            "notebook": notebook,
            "graded": self._graded[cell.notebook, cell.cell],
            "commented": self._commented.get((cell.notebook, cell.answer)),
        }
        score, extra, comment = self._sql(_MANUAL, ids).fetchone()
        given = [f"{score:g} of {cell.points:g}"] if score is not None else []
        given += [f"{extra:g} extra"] if extra else []
        given += [f"the comment “{comment}”"] if comment else []
        if given:
            cell.set_aside.append(" and ".join(given))
            where = "WHERE notebook_id = :notebook AND cell_id ="
            self._sql(
                f"UPDATE grade SET manual_score = NULL, extra_credit = NULL {where} :graded", ids
            )
            self._sql(f"UPDATE comment SET manual_comment = NULL {where} :commented", ids)
