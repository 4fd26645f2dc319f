"""A lab's marks as they stand now: automatic and manual together, with each one's status."""

import sqlite3
from dataclasses import dataclass, field

from autograder.course import Course
from autograder.digests import lab_digest, submission_digest
from autograder.intake.files import is_text, printable
from autograder.record.deadlines import Lateness, Schedule
from autograder.record.gradebook import query
from autograder.record.result import CellResult, Result, Status

_GRADES = """
SELECT sa.student_id, n.name AS notebook, cell.name AS cell, g.manual_score, g.extra_credit
FROM assignment a
JOIN submitted_assignment sa ON sa.assignment_id = a.id
JOIN submitted_notebook sn ON sn.assignment_id = sa.id
JOIN notebook n ON n.id = sn.notebook_id
JOIN grade g ON g.notebook_id = sn.id
JOIN base_cell cell ON cell.id = g.cell_id
WHERE a.name = ? AND (g.manual_score IS NOT NULL OR g.extra_credit IS NOT NULL)"""

_COMMENTS = """
SELECT sa.student_id, n.name AS notebook, cell.name AS cell, c.manual_comment
FROM assignment a
JOIN submitted_assignment sa ON sa.assignment_id = a.id
JOIN submitted_notebook sn ON sn.assignment_id = sa.id
JOIN notebook n ON n.id = sn.notebook_id
JOIN comment c ON c.notebook_id = sn.id
JOIN base_cell cell ON cell.id = c.cell_id
WHERE a.name = ? AND c.manual_comment != ''"""


@dataclass
class CellMark:
    result: CellResult
    manual: float | None = None
    extra_credit: float = 0
    comment: str = ""

    @property
    def score(self) -> float:
        earned = self.manual if self.manual is not None else self.result.score
        return (earned or 0) + self.extra_credit

    @property
    def unmarked(self) -> bool:
        """A written answer that no one has marked yet."""
        return self.manual is None and self.result.score is None

    @property
    def doubt(self) -> str:
        return self.result.doubt if self.manual is None else ""


@dataclass
class Marks:
    """One submission's. Where `problem` is set there is no score, not a score of 0."""

    student: str
    lab: str
    problem: str = ""
    repairs: list[str] = field(default_factory=list)
    cells: list[CellMark] = field(default_factory=list)
    # The marker's comments by (notebook, grade id), also on answer cells that carry no points.
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    lateness: Lateness = field(default_factory=Lateness)

    @property
    def late_penalty(self) -> float:
        return sum(cell.score for cell in self.cells) * self.lateness.percent / 100

    @property
    def status(self) -> Status:
        if self.problem:
            return Status.NOT_GRADED
        if self.lateness.doubt or any(cell.doubt for cell in self.cells):
            return Status.NEEDS_A_PERSON
        return Status.REPAIRED if self.repairs else Status.GRADED

    @property
    def unmarked(self) -> int:
        return sum(cell.unmarked for cell in self.cells)

    @property
    def final(self) -> bool:
        return self.status in (Status.GRADED, Status.REPAIRED) and not self.unmarked

    @property
    def max_score(self) -> float:
        return sum(cell.result.points for cell in self.cells)

    @property
    def score(self) -> float:
        return max(0, sum(cell.score for cell in self.cells) - self.late_penalty)


def read_results(course: Course, lab: str) -> dict[str, Result]:
    """Results for submissions that nbgrader's own tables still hold, or that have no marks."""
    rows = query(course, "SELECT result FROM wordlabs_result WHERE assignment = ?", lab)
    present = {
        row["student_id"]
        for row in query(
            course,
            "SELECT student_id FROM submitted_assignment sa "
            "JOIN assignment a ON a.id = sa.assignment_id WHERE a.name = ?",
            lab,
        )
    }
    results = (Result.from_json(row["result"]) for row in rows)
    return {r.student: r for r in results if r.problem or r.student in present}


def read_marks(course: Course, lab: str) -> list[Marks]:
    """Marks for everyone who has handed `lab` in or been graded on it, in order of id."""
    results = read_results(course, lab)
    grades = _by_cell(query(course, _GRADES, lab))
    comments: dict[str, dict[tuple[str, str], str]] = {}
    for student, notebook, name, comment in query(course, _COMMENTS, lab):
        comments.setdefault(student, {})[notebook, name] = comment
    submitted = set(course.students(lab))
    current = lab_digest(course, lab) if results else ""
    schedule = Schedule(course, lab)

    everyone = []
    for student in sorted(submitted | results.keys()):
        marks = Marks(student, lab, comments=comments.get(student, {}))
        marks.lateness = schedule.lateness(student)
        everyone.append(marks)
        result = results.get(student)
        if result is None:
            marks.problem = "waiting for `wordlabs grade`"
            if not is_text(student):
                marks.student = printable(student)
                marks.problem = "the name of the student's folder can't be read as text: rename it"
            continue
        marks.problem, marks.repairs = result.problem, result.repairs
        if student in submitted:
            if result.submission_digest != submission_digest(course, student, lab):
                marks.problem = "handed in again since grading: run `wordlabs grade`"
            elif result.lab_digest != current:
                marks.problem = "the lab has changed since grading: run `wordlabs grade`"
        for cell in result.cells:
            mark = CellMark(cell, comment=marks.comments.get((cell.notebook, cell.cell), ""))
            if row := grades.get((student, cell.notebook, cell.cell)):
                mark.manual, mark.extra_credit = row["manual_score"], row["extra_credit"] or 0
            marks.cells.append(mark)
    schedule.record(everyone)
    return everyone


def _by_cell(rows: list[sqlite3.Row]) -> dict[tuple[str, str, str], sqlite3.Row]:
    return {(row["student_id"], row["notebook"], row["cell"]): row for row in rows}
