"""A zip or folder with one entry for each student: jdoe/, jdoe.ipynb or jdoe.zip."""

import re
from collections import defaultdict

from autograder.intake.lms.archive import Entry
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.work import Attempt, Download, is_work

_SUFFIX = re.compile(r"\.(ipynb(\.\w+)?|zip)$", re.IGNORECASE)


def id_in(entry: Entry) -> str:
    return entry.parts[0] if len(entry.parts) > 1 else _SUFFIX.sub("", entry.parts[0])


def recognises(entry: Entry) -> bool:
    return len(entry.parts) > 1 or is_work(entry.path)


def read(download: Download) -> None:
    by_id: dict[str, list[Entry]] = defaultdict(list)
    for entry in download.entries:
        by_id[id_in(entry)].append(entry)

    # A roster can show that jdoe/ and jdoe@example.edu.zip are one person's.
    by_student: dict[str, Attempt] = {}
    for id, entries in by_id.items():
        key = f"id:{id}" if download.knows(f"id:{id}") else f"canvas:{id}"
        if not download.knows(key):
            key = f"id:{id}"
            if id in (download.lab, *download.notebooks):
                download.leave(entries, "it is named after the lab, not after a student")
                continue
            if not any(is_work(entry.path) for entry in entries):
                download.leave(entries, f"{id} is no known student, and holds no notebook")
                continue
        if student := download.student(key, entries):
            receipt = Receipt("plain").at(download.time_in_roster(key))
            attempt = by_student.setdefault(student, Attempt(student, receipt, []))
            attempt.files += [(_own_name(entry, download.notebooks), entry) for entry in entries]
    download.attempts += by_student.values()


def _own_name(entry: Entry, notebooks: list[str]) -> str:
    if len(entry.parts) > 1:
        return "/".join(entry.parts[1:])
    # jdoe.ipynb was renamed only to say whose it is, which is no fault to report as a repair.
    alone = len(notebooks) == 1 and entry.path.endswith(".ipynb")
    return f"{notebooks[0]}.ipynb" if alone else entry.path
