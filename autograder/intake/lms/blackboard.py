"""Blackboard's zip: HW1_jdoe_attempt_2026-09-18-23-41-07_hw1.ipynb, and a .txt an attempt."""

import re
from collections import defaultdict

from autograder.intake.lms.archive import UNREADABLE, Entry
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.work import Attempt, Download
from autograder.record.times import read_clock
from wordlabs.errors import WordlabsError

_NAME = re.compile(r"([^/]+?_[^/]+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_([^/]+))")
# The first line of Blackboard's own note: "Name: Jane Doe (jdoe)".
_LOGIN = re.compile(rb"\(([^()\s]+)\)[ \r]*$")


def recognises(entry: Entry) -> bool:
    return bool(_NAME.fullmatch(entry.path))


def read(download: Download) -> None:
    attempts: dict[tuple[str, str], list[tuple[str | None, Entry]]] = defaultdict(list)
    for entry in download.entries:
        if found := _NAME.fullmatch(entry.path):
            when = f"{found[2]} {found[3].replace('-', ':')}"
            attempts[found[1], when].append((found[4], entry))
    stated = {_login(entry) for files in attempts.values() for name, entry in files if not name}
    title = _title(download, sorted({start for start, _ in attempts}), stated)

    for (start, when), files in sorted(attempts.items()):
        entries = [entry for _, entry in files]
        student = download.student(f"id:{start.removeprefix(title)}", entries)
        if student is None:
            continue
        receipt = Receipt("blackboard").at(read_clock(when, download.zone, entries[0].path))
        own = [(name, entry) for name, entry in files if name]
        if own:
            download.attempts.append(Attempt(student, receipt, own))
        else:
            download.leave(entries, f"{student}'s attempt of {when} has no file")


def _login(note: Entry) -> str:
    try:
        with note.open() as stream:
            found = _LOGIN.search(stream.readline(500).rstrip())
    except UNREADABLE:
        return ""
    return found[1].decode(errors="replace") if found else ""


def _title(download: Download, starts: list[str], stated: set[str]) -> str:
    """The part of TITLE_LOGIN that is the title. Either part may hold underscores."""
    possible = (starts[0][: gap.end()] for gap in re.finditer("_", starts[0]))
    titles = [title for title in possible if all(start.startswith(title) for start in starts)]
    if not titles:
        raise WordlabsError(
            f"This download mixes assignments: see {starts[0]} and {starts[-1]}. "
            "Download one at a time."
        )

    def confirmed(title: str) -> int:
        logins = (start.removeprefix(title) for start in starts)
        return sum(2 * (login in stated) + download.knows(f"id:{login}") for login in logins)

    title = max(reversed(titles), key=confirmed)
    if len(titles) > 1 and not confirmed(title):
        download.note(f"{title[:-1]!r} was taken to be the title. If it is not, give --roster.")
    return title
