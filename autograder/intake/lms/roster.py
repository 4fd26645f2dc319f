"""The people in a Canvas gradebook, a Moodle worksheet, or any table with a column of ids."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from autograder.intake.lms.table import Row, Table, heading
from wordlabs.errors import WordlabsError

# For each field of Person, the headings that give it, best first.
_COLUMNS = {
    "canvas_id": ("lms user id", "canvas id", "canvas user id"),
    "participant": ("identifier",),
    "login": ("sis login id", "username", "login", "login id", "netid", "user id"),
    "number": ("sis user id", "student id", "id number", "student number"),
    "email": ("email address", "email"),
    "name": ("full name", "student", "name", "student name"),
    "first_name": ("first name", "given name"),
    "last_name": ("last name", "surname", "family name"),
    "handed_in": ("last modified (submission)", "handed in", "submitted at", "timestamp"),
    "status": ("status",),
}
_HEADINGS = {"id"} | {heading(name) for names in _COLUMNS.values() for name in names}
# A column of numbers with a gap in it comes back from pandas as 1001.0.
_WHOLE = re.compile(r"^(\d+)\.0+$")
_PARTICIPANT = re.compile(r"\D*(\d+)")


@dataclass
class Person:
    canvas_id: str = ""
    # Moodle's number for this person in one assignment.
    participant: str = ""
    login: str = ""
    number: str = ""
    email: str = ""
    name: str = ""
    first_name: str = ""
    last_name: str = ""
    handed_in: str = ""
    status: str = ""

    @property
    def ids(self) -> list[str]:
        """Those that last from lab to lab, best first as a folder's name."""
        return [id for id in (self.login, self.email, self.number, self.canvas_id) if id]


@dataclass
class Roster:
    table: Table
    people: list[tuple[Row, Person]] = field(default_factory=list)
    # Keyed as "canvas:1001", "participant:2001" or "id:jdoe".
    _index: dict[str, tuple[Row, Person]] = field(default_factory=dict)

    @classmethod
    def read(cls, file: Path) -> "Roster":
        table = Table.read(file, _HEADINGS)
        columns = {name: table.column(*headings) for name, headings in _COLUMNS.items()}
        if (bare := table.column("id")) is not None:
            if is_canvas(table):
                columns["canvas_id"] = bare
            else:
                columns["login" if columns["login"] is None else "number"] = bare
        roster = cls(table)
        for row in table.rows:
            # Moodle writes a dash for nothing.
            cells = {name: row[at] for name, at in columns.items() if row[at] != "-"}
            person = Person(**{name: _WHOLE.sub(r"\1", text) for name, text in cells.items()})
            if (person.ids or person.participant) and row.cells != table.header.cells:
                roster._add(row, person)
        if not roster.people:
            raise WordlabsError(
                f"{file} has no row with an id, a username or an e-mail address. "
                "People are never matched by name alone."
            )
        return roster

    def _add(self, row: Row, person: Person) -> None:
        keys = [f"id:{id.casefold()}" for id in (person.login, person.email, person.number) if id]
        if person.canvas_id:
            if not person.canvas_id.isdecimal():
                raise self.table.error(row, f"{person.canvas_id!r} is not a Canvas ID")
            keys.append(f"canvas:{person.canvas_id}")
        if person.participant:
            if not (found := _PARTICIPANT.fullmatch(person.participant)):
                raise self.table.error(row, f"{person.participant!r} is not a Moodle Identifier")
            person.participant = found[1]
            keys.append(f"participant:{person.participant}")
        person.email = person.email.lower()
        if not (person.first_name or person.last_name):
            person.last_name, _, person.first_name = map(str.strip, person.name.partition(","))
        for key in keys:
            other_row, other = self._index.setdefault(key, (row, person))
            if other != person:
                id = key.partition(":")[2]
                raise self.table.error(row, f"{id!r} is also on line {other_row.line}")
        self.people.append((row, person))

    def find(self, key: str) -> tuple[Row, Person] | None:
        return self._index.get(key.casefold())


def is_canvas(table: Table) -> bool:
    named = table.column("student", "last name") is not None
    return named and table.column("section", "sis login id", "sis user id") is not None
