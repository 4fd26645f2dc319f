"""What each LMS's reader is given, and what it makes of it."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from autograder.intake.lms.archive import Entry
from autograder.intake.lms.people import People
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.roster import Person, Roster
from autograder.record.times import read_clock


@dataclass
class Attempt:
    student: str
    receipt: Receipt
    # By the names that the student gave them.
    files: list[tuple[str, Entry]]


@dataclass
class Download:
    """One import under way."""

    lab: str
    # The lab's notebooks, without their suffix.
    notebooks: list[str]
    entries: list[Entry]
    people: People
    roster: Roster | None
    zone: tzinfo | None
    lms: str = ""
    # Each student's are in order, earliest first.
    attempts: list[Attempt] = field(default_factory=list)
    # (path in the archive, why)
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    # (student, why their work was not taken)
    refused: list[tuple[str, str]] = field(default_factory=list)
    # A set that keeps its order.
    notes: dict[str, None] = field(default_factory=dict)

    def note(self, text: str) -> None:
        self.notes[text] = None

    def leave(self, entries: list[Entry], why: str) -> None:
        self.unplaced += [(entry.path, why) for entry in entries]

    def knows(self, key: str) -> bool:
        return bool((self.roster and self.roster.find(key)) or self.people.find(_person(key)))

    def student(self, key: str, entries: list[Entry]) -> str | None:
        """Who `key` ("canvas:1001" or "id:jdoe") is. If no one, `entries` are left unplaced."""
        id = key.partition(":")[2]
        person = _person(key)
        if self.roster:
            if listed := self.roster.find(key):
                person = listed[1]
            elif not self.people.find(person):
                self.leave(entries, f"{id} is not in {self.roster.table.file.name}")
                return None
        student = self.people.admit(person)
        if student is None:
            self.leave(entries, f"{id!r} can't be a student's id, or is someone else's")
        return student

    def time_in_roster(self, key: str) -> datetime | None:
        listed = self.roster.find(key) if self.roster else None
        if not (self.roster and listed and listed[1].handed_in):
            return None
        return read_clock(listed[1].handed_in, self.zone, self.roster.table.where(listed[0]))


def _person(key: str) -> Person:
    kind, _, id = key.partition(":")
    return Person(canvas_id=id) if kind == "canvas" else Person(login=id)


def is_work(name: str) -> bool:
    """Whether a file of this name may hold a notebook."""
    return name.lower().endswith(".zip") or ".ipynb" in name.lower()
