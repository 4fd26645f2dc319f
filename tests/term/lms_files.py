"""Downloads and sheets as each LMS writes them, for a made-up class."""

import csv
import io
import zipfile
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Person:
    login: str
    canvas_id: int
    first: str
    last: str

    @property
    def email(self):
        return f"{self.login}@example.edu"


def person(number, first="Placeholder", last=None):
    return Person(f"student{number:02}", 1000 + number, first, last or f"Name{number}")


@dataclass(frozen=True)
class Work:
    who: Person
    content: str
    # By the LMS's clock.
    when: str = "2026-09-18 12:00"
    late: bool = False
    name: str = "work.ipynb"

    @property
    def time(self):
        return datetime.fromisoformat(self.when)


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


def canvas_files(works):
    files = {}
    for work in works:
        who, attachment = work.who, f"{work.time:%m%d%H%M}{work.who.canvas_id}"
        name = f"{who.last}{who.first}".lower() + "_LATE" * work.late
        files[f"{name}_{who.canvas_id}_{attachment}_{work.name}"] = work.content
    return files


def canvas_rows(people, grades=None, title="Homework (7001)", points="30.00"):
    grades = grades or {}
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*header, title, "Current Score"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", points, "(read only)"],
        *([*_canvas_identity(p), grades.get(p, ""), "92.50"] for p in people),
        ["Student, Test", "9999", "", "0123abcd", "NLP 101", "", ""],
    ]


def _canvas_identity(p):
    return [f"{p.last}, {p.first}", str(p.canvas_id), f"S{p.canvas_id}", p.login, "NLP 101"]


def participant(who, assignment=2):
    return assignment * 10_000 + who.canvas_id


def moodle_files(works, assignment=2):
    return {
        f"{w.who.first} {w.who.last}_{participant(w.who, assignment)}"
        f"_assignsubmission_file/{w.name}": w.content
        for w in works
    }


def moodle_rows(people, works, grades=None, assignment=2):
    grades = grades or {}
    times = {work.who: f"{work.time:%A, %d %B %Y, %I:%M %p}" for work in works}
    header = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    return [header.split(",")] + [
        [
            f"Participant {participant(p, assignment)}",
            f"{p.first} {p.last}",
            p.email,
            "Submitted for grading" if p in times else "No submission",
            grades.get(p, ""),
            "30.00",
            "Yes",
            times.get(p, "-"),
            "-",
            "",
        ]
        for p in people
    ]


def blackboard_files(works, title="Lab_one"):
    files = {}
    for work in works:
        start = f"{title}_{work.who.login}_attempt_{work.time:%Y-%m-%d-%H-%M-%S}"
        files[f"{start}_{work.name}"] = work.content
        files[f"{start}.txt"] = f"Name: {work.who.first} {work.who.last} ({work.who.login})\n"
    return files
