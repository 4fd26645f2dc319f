"""Which marks may go out, and the account of an export that the instructor is given."""

from dataclasses import dataclass, field

from autograder import cells
from autograder.course import Course
from autograder.intake.lms.people import People
from autograder.intake.lms.receipt import Receipt, read_receipts
from autograder.record.deadlines import Schedule
from autograder.record.marks import Marks, read_marks


@dataclass
class Outgoing:
    """One lab's part of an export."""

    lab: str
    points: float
    marks: dict[str, Marks]
    receipts: dict[str, Receipt]
    # Whether marks that wait for a person go out as they stand.
    provisional: bool
    # Where in the LMS's sheet the marks went.
    destination: str = ""
    written: int = 0
    # Both are lists of (student, why).
    held: list[tuple[str, str]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def read(cls, course: Course, lab: str, people: People, provisional: bool) -> "Outgoing":
        marks = {marks.student: marks for marks in read_marks(course, lab)}
        sources = map(cells.read_notebook, course.notebooks(lab) if marks else [])
        graded = (c for source in sources for c in source["cells"] if cells.carries_points(c))
        points = sum(float(cells.flag(cell, "points") or 0) for cell in graded)
        outgoing = cls(lab, points, marks, read_receipts(course, lab), provisional)
        for student in sorted(Schedule(course, lab).students_named - people.students.keys()):
            outgoing.notes.append((student, "named in c.Deadlines, but no student has this id"))
        return outgoing

    @staticmethod
    def waiting_for(marks: Marks) -> str:
        """Why `marks` are not final. Empty if they are."""
        if marks.problem:
            return marks.problem
        reasons = [f"{cell.result.title}: {cell.doubt}" for cell in marks.cells if cell.doubt]
        if count := marks.unmarked:
            reasons.append(f"{count} written answer{'s' * (count > 1)} to mark")
        return "; ".join(filter(None, [*reasons, marks.lateness.doubt]))

    def release(self, marks: Marks) -> bool:
        """Whether `marks` go out. Either way they are accounted for."""
        if marks.problem or not (marks.final or self.provisional):
            self.held.append((marks.student, self.waiting_for(marks)))
            return False
        if not marks.final:
            self.notes.append((marks.student, f"provisional: {self.waiting_for(marks)}"))
        self.written += 1
        return True
