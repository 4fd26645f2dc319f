"""nbgrader's own fields for deadlines and penalties, kept in step with ours.

What we wrote there is remembered, to tell it from what an instructor set through nbgrader.
"""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from autograder.course import Course
from autograder.record.gradebook import query, transaction

if TYPE_CHECKING:
    from autograder.record.marks import Marks

# SQLAlchemy stores an interval as that long after this moment.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# In place of a student's id, for the lab's own due date.
WHOLE_CLASS = ""

_WRITTEN_TABLE = """
CREATE TABLE IF NOT EXISTS wordlabs_deadline (
    assignment TEXT NOT NULL,
    student_id TEXT NOT NULL,
    written TEXT,
    PRIMARY KEY (assignment, student_id)
)"""

_SUBMISSIONS = """
SELECT sa.id, sa.student_id, sa.timestamp, sa.extension
FROM submitted_assignment sa JOIN assignment a ON a.id = sa.assignment_id WHERE a.name = ?"""

_NOTEBOOKS = """
SELECT sn.id, sa.student_id, n.name, sn.late_submission_penalty AS penalty
FROM assignment a
JOIN submitted_assignment sa ON sa.assignment_id = a.id
JOIN submitted_notebook sn ON sn.assignment_id = sa.id
JOIN notebook n ON n.id = sn.notebook_id
WHERE a.name = ?"""

Change = tuple[str, tuple[object, ...]]


def _stored(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}" if moment else None


def _moment(stored: str) -> datetime:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)


class DueDates:
    """One lab's fields, as they were when this was made."""

    def __init__(self, course: Course, lab: str) -> None:
        self.course, self.lab = course, lab
        self.submissions = {row["student_id"]: row for row in query(course, _SUBMISSIONS, lab)}
        self.held = {student: row["extension"] for student, row in self.submissions.items()}
        for row in query(course, "SELECT duedate FROM assignment WHERE name = ?", lab):
            self.held[WHOLE_CLASS] = row["duedate"]
        rows = query(course, "SELECT * FROM wordlabs_deadline WHERE assignment = ?", lab)
        written = {row["student_id"]: row["written"] for row in rows}
        self.given = {
            who: _moment(held)
            for who, held in self.held.items()
            if held and held != written.get(who)
        }

    @property
    def given_due(self) -> datetime | None:
        """The due date, if it was set through nbgrader."""
        return self.given.get(WHOLE_CLASS)

    @property
    def given_extensions(self) -> list[tuple[str, timedelta]]:
        return [(who, when - _EPOCH) for who, when in self.given.items() if who != WHOLE_CLASS]

    def update(self, due: datetime | None, everyone: list["Marks"], configured: set[str]) -> None:
        """Writes what differs. `configured` holds those whose dates the settings give."""
        changes = self._date(WHOLE_CLASS, _stored(due), configured)
        for marks in everyone:
            if row := self.submissions.get(marks.student):
                own = marks.lateness.due
                extension = _EPOCH + (own - due) if own and due and own > due else None
                changes += self._date(marks.student, _stored(extension), configured)
                if (handed_in := _stored(marks.lateness.handed_in)) != row["timestamp"]:
                    sql = "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?"
                    changes.append((sql, (handed_in, row["id"])))
        changes += self._penalties({marks.student: marks for marks in everyone})
        if changes:
            with transaction(self.course) as connection:
                connection.execute(_WRITTEN_TABLE)
                for change in changes:
                    connection.execute(*change)

    def _date(self, who: str, value: str | None, configured: set[str]) -> list[Change]:
        theirs = who in self.given
        if who not in self.held or (theirs and who not in configured):
            return []
        if not theirs and value == self.held[who]:
            return []
        if who == WHOLE_CLASS:
            sql, key = "UPDATE assignment SET duedate = ? WHERE name = ?", self.lab
        else:
            sql = "UPDATE submitted_assignment SET extension = ? WHERE id = ?"
            key = self.submissions[who]["id"]
        remember = "INSERT OR REPLACE INTO wordlabs_deadline VALUES (?, ?, ?)"
        return [(sql, (value, key)), (remember, (self.lab, who, value))]

    def _penalties(self, everyone: dict[str, "Marks"]) -> list[Change]:
        changes: list[Change] = []
        for row in query(self.course, _NOTEBOOKS, self.lab):
            if marks := everyone.get(row["student_id"]):
                earned = sum(c.score for c in marks.cells if c.result.notebook == row["name"])
                penalty = earned * marks.lateness.percent / 100 or None
                if penalty != row["penalty"]:
                    sql = "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?"
                    changes.append((sql, (penalty, row["id"])))
        return changes
