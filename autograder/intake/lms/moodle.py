"""Moodle's zip: "Jane Doe_2001_assignsubmission_file/hw1.ipynb", or the same with no folder."""

import re
import unicodedata
from collections import defaultdict

from autograder.intake.lms.archive import Entry
from autograder.intake.lms.people import anonymous_id
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.roster import Person
from autograder.intake.lms.work import Attempt, Download
from wordlabs.errors import WordlabsError

_NAME = re.compile(r"([^/]*?)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.+)", re.DOTALL)
_BLIND = "Participant"


def recognises(entry: Entry) -> bool:
    return bool(_NAME.fullmatch(entry.path))


def read(download: Download) -> None:
    by_participant: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    names = {}
    for entry in download.entries:
        if found := _NAME.fullmatch(entry.path):
            names[found[2]] = found[1]
            by_participant[found[2]].append((found[3], entry))

    roster = download.roster
    if not (roster and any(person.participant for _, person in roster.people)):
        raise WordlabsError(
            "Moodle's numbers change from one assignment to the next, so this download needs its "
            "own worksheet: choose 'Download grading worksheet', and give it with --roster FILE."
        )
    for number, files in by_participant.items():
        key, entries = f"participant:{number}", [entry for _, entry in files]
        listed = roster.find(key)
        if listed is None or _differ(names[number], listed[1]):
            why = "is someone else in" if listed else "is not in"
            worksheet = f"{roster.table.file.name}: is that this assignment's worksheet?"
            download.leave(entries, f"participant {number} {why} {worksheet}")
            continue
        person = listed[1]
        if not person.ids:
            student: str | None = anonymous_id(download.lab, number)
            download.note("The worksheet has no e-mail addresses, so ids hold for this lab only.")
        else:
            student = download.people.unmasked([key]) or download.student(key, entries)
        if student is None:
            continue
        if person.status.lower().startswith("draft"):
            download.note(f"{student}: Moodle has this as a draft, not submitted.")
        handed_in = download.time_in_roster(key)
        receipt = Receipt(
            "moodle",
            [key],
            # Moodle reads this form from before and after version 4.1.
            f"{names[number].replace('_', ' ')}_{number}_assignsubmission_file_/",
            late=None if handed_in else bool(re.search(r"\blate\b", person.status)),
        )
        download.attempts.append(Attempt(student, receipt.at(handed_in), files))


def _differ(name: str, person: Person) -> bool:
    """Whether two names have no word in common, which shows the wrong worksheet."""

    def words(text: str) -> set[str]:
        plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        return set(re.findall("[a-z]+", plain.lower()))

    in_zip, listed = words(name), words(f"{person.first_name} {person.last_name}")
    return bool(name != _BLIND and in_zip and listed and not in_zip & listed)
