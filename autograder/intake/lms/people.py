"""The course's students, by every id that they are known by. A name identifies no one."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass

from autograder.course import Course
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.roster import Person
from autograder.record.gradebook import open_gradebook, query, transaction

# An id names a folder, and nbgrader puts it in globs, addresses and pages as it stands.
_USABLE_ID = re.compile(r"\w[\w.@+'-]{0,119}")
_ANONYMOUS = "anonymous-"

_SAVE = """
INSERT INTO student (id, first_name, last_name, email, lms_user_id) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET first_name = excluded.first_name, last_name = excluded.last_name,
    email = excluded.email, lms_user_id = excluded.lms_user_id"""


@dataclass
class Student:
    """A row of nbgrader's own table."""

    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None


class People:
    def __init__(self, course: Course, receipts: dict[str, Receipt] | None = None) -> None:
        """`receipts` are one lab's, for those whose work in it came anonymously."""
        self.course = course
        self._masks = {
            key: student
            for student, receipt in (receipts or {}).items()
            if student.startswith(_ANONYMOUS)
            for key in receipt.keys
        }
        self.students: dict[str, Student] = {}
        self._by_id: dict[str, Student] = {}
        self._by_canvas_id: dict[str, Student] = {}
        self._changed: set[str] = set()
        for folder in course.submitted.glob("[!.]*"):
            self._index(Student(folder.name))
        for row in query(
            course, "SELECT id, first_name, last_name, email, lms_user_id FROM student"
        ):
            self._index(Student(*row))

    def _index(self, student: Student) -> None:
        self.students[student.id] = self._by_id[student.id.casefold()] = student
        if student.email:
            self._by_id.setdefault(student.email.casefold(), student)
        if student.lms_user_id:
            self._by_canvas_id[student.lms_user_id] = student

    def find(self, person: Person) -> str | None:
        return next(self.find_all(person), None)

    def find_all(self, person: Person) -> Iterator[str]:
        """Best first. There are two where imports with no roster knew them by different ids."""
        if known := self._by_canvas_id.get(person.canvas_id):
            yield known.id
        for id in person.ids:
            known = self._by_id.get(id.casefold())
            # With another Canvas ID it is another person, to whom a login has been passed on.
            if known and not (known.lms_user_id and person.canvas_id):
                yield known.id

    def unmasked(self, keys: list[str]) -> str | None:
        """The anonymous id under which this same work was imported, and perhaps marked."""
        return next((self._masks[key] for key in keys if key in self._masks), None)

    def admit(self, person: Person) -> str | None:
        """The person's id in this course: the one that they have, or else a new one."""
        free = (
            i for i in person.ids if _USABLE_ID.fullmatch(i) and i.casefold() not in self._by_id
        )
        id = self.find(person) or next(free, None)
        if id is None:
            return None
        student = self.students.get(id) or Student(id)
        before = astuple(student)
        student.first_name = _inert(person.first_name) or student.first_name
        student.last_name = _inert(person.last_name) or student.last_name
        student.email = _inert(person.email) or student.email
        student.lms_user_id = person.canvas_id or student.lms_user_id
        if astuple(student) != before:
            self._changed.add(id)
        self._index(student)
        return id

    def save(self) -> None:
        if not self._changed:
            return
        if not self.course.gradebook.exists():
            with open_gradebook(self.course):
                pass
        with transaction(self.course) as connection:
            connection.executemany(
                _SAVE, [astuple(self.students[s]) for s in sorted(self._changed)]
            )


def anonymous_id(lab: str, token: str) -> str:
    """For work marked blind. The LMS's token holds for one assignment only."""
    return f"{_ANONYMOUS}{lab}-{token}"


def _inert(text: str) -> str:
    """Formgrader puts a name into its pages unescaped, and students can choose their names."""
    return re.sub(r'[<>"\x00-\x1f]', "", text)
