"""Importing a download: see whose it is, match its people, and place their attempts."""

from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from autograder.course import Course
from autograder.intake.files import Ungradable
from autograder.intake.lms import blackboard, canvas, moodle, plain
from autograder.intake.lms.archive import Entry, open_archive
from autograder.intake.lms.people import People
from autograder.intake.lms.place import Outcome, Shelf
from autograder.intake.lms.receipt import SIMULATED, read_receipts
from autograder.intake.lms.roster import Roster
from autograder.intake.lms.work import Download, is_work
from autograder.record.times import course_zone
from wordlabs.errors import WordlabsError

# From the most telling file names to the least.
READERS = {"moodle": moodle, "blackboard": blackboard, "canvas": canvas, "plain": plain}


def import_download(
    course: Course, lab: str, source: Path, roster: Path | None = None, lms: str | None = None
) -> tuple[Download, dict[str, Outcome]]:
    """What was found in `source`, and what became of each student's last attempt."""
    if (course.submitted / SIMULATED).exists():
        raise WordlabsError(
            "This course holds a made-up class, and real work must not be mixed with it. "
            "Make another course with `wordlabs init DIR`."
        )
    course.work.mkdir(exist_ok=True)
    with FileLock(course.work / "import.lock"), open_archive(course, source) as entries:
        download = Download(
            lab,
            [notebook.stem for notebook in course.notebooks(lab)],
            entries,
            People(course, read_receipts(course, lab)),
            Roster.read(roster) if roster else None,
            course_zone(course),
        )
        entries = _unwrapped(download)
        download.lms = lms or _recognise(entries)
        reader = READERS[download.lms]
        download.entries = list(filter(reader.recognises, entries))
        strays = [entry for entry in entries if not reader.recognises(entry)]
        download.leave(strays, f"its name does not say whose it is in a {download.lms} download")
        if download.entries:
            reader.read(download)
        download.people.save()
        return download, _place(Shelf(course, lab), download)


def _recognise(entries: list[Entry]) -> str:
    """The LMS whose names fit at least half of the entries that could be students' work."""
    could_be = {entry.parts[0] for entry in entries if is_work(entry.path)}
    for name, reader in READERS.items():
        fitting = {entry.parts[0] for entry in entries if reader.recognises(entry)}
        if fitting and (reader in (moodle, blackboard) or len(fitting) >= len(could_be) / 2):
            return name
    return "plain"


def _unwrapped(download: Download) -> list[Entry]:
    """The entries without the folder that holds them all, unless it is one student's own."""
    entries = download.entries
    while True:
        tops = {entry.parts[0] for entry in entries if len(entry.parts) > 1}
        loose = [entry for entry in entries if len(entry.parts) == 1]
        if len(tops) != 1 or any(is_work(entry.path) for entry in loose):
            return entries
        inner = [replace(e, parts=e.parts[1:]) for e in entries if len(e.parts) > 1]
        if download.knows(f"id:{tops.pop()}") or not _is_class(download, inner):
            return entries
        entries = inner + loose


def _is_class(download: Download, entries: list[Entry]) -> bool:
    ids = {plain.id_in(entry) for entry in entries if is_work(entry.path)}
    if _recognise(entries) != "plain" or any(download.knows(f"id:{id}") for id in ids):
        return True
    if any(id.startswith((download.lab, *download.notebooks)) for id in ids):
        # A folder named after the lab may be the class's, in another folder.
        inner = [replace(e, parts=e.parts[1:]) for e in entries if len(e.parts) > 1]
        return len(ids) == 1 and bool(inner) and _is_class(download, inner)
    return len(ids) > 1


def _place(shelf: Shelf, download: Download) -> dict[str, Outcome]:
    last = {attempt.student: attempt for attempt in download.attempts}
    outcomes = {}
    for attempt in download.attempts:
        is_last = attempt is last[attempt.student]
        try:
            outcome = shelf.place(attempt, is_last)
        except Ungradable as error:
            download.refused.append((attempt.student, str(error)))
        else:
            if attempt.receipt.refused:
                download.refused.append((attempt.student, attempt.receipt.refused))
            elif is_last:
                outcomes[attempt.student] = outcome
    return outcomes
