"""Canvas's zip: doejane_LATE_1001_50002_hw1-1.ipynb is name, lateness, user, attachment, file."""

import re
from collections import defaultdict
from dataclasses import dataclass

from autograder.intake.lms.archive import Entry
from autograder.intake.lms.people import anonymous_id
from autograder.intake.lms.receipt import Receipt
from autograder.intake.lms.work import Attempt, Download, is_work

_REST = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]{{5}})_{_REST}")
_AFTER_NAME = re.compile(rf"_(?P<late>(?i:late)_)?(?P<user>\d+)_{_REST}")
_REPEAT = re.compile(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


@dataclass
class _File:
    entry: Entry
    # None under anonymous grading.
    person: str | None
    user: str
    late: bool
    attachment: int
    name: str
    prefix: str


def _readings(entry: Entry) -> list[_File]:
    """More than one where the person's or the file's name holds numbers between underscores."""
    name = entry.parts[-1]

    def reading(found: re.Match[str], person: str | None) -> _File:
        file = found["file"] or found["entry"]
        attachment = int(found["attachment"] or 0)
        prefix = name.removesuffix(file)
        return _File(entry, person, found["user"], bool(found["late"]), attachment, file, prefix)

    if anonymous := _ANONYMOUS.fullmatch(name):
        return [reading(anonymous, None)]
    places = (_AFTER_NAME.fullmatch(name, gap.start()) for gap in re.finditer("_", name))
    return [reading(found, name[: found.start()]) for found in places if found]


def recognises(entry: Entry) -> bool:
    return len(entry.parts) == 1 and bool(_readings(entry))


def read(download: Download) -> None:
    by_user: dict[str, list[_File]] = defaultdict(list)
    own_names = {f"{notebook}.ipynb" for notebook in download.notebooks}
    for entry in download.entries:
        readings = _readings(entry)
        known = (file for file in readings if download.knows(f"canvas:{file.user}"))
        file = next(known, readings[0])
        original = _REPEAT.sub("", file.name)
        if original in own_names and file.name not in own_names:
            # Canvas added the -1, not the student.
            file.name = original
        by_user[file.user].append(file)

    for user, files in by_user.items():
        entries = [file.entry for file in files]
        keys = [f"attachment:{file.attachment}" for file in files if file.attachment]
        if len({file.person for file in files}) > 1:
            why = f"two names share the Canvas ID {user}; if this is not Canvas, use --format"
            download.leave(entries, why)
            continue
        if files[0].person is None:
            student: str | None = anonymous_id(download.lab, user)
            download.note("Graded anonymously: import the download with names before you export.")
        else:
            keys.append(f"canvas:{user}")
            student = download.people.unmasked(keys) or download.student(keys[-1], entries)
        if student:
            download.attempts += [
                _attempt(student, keys, attempt) for attempt in _split(files, download.notebooks)
            ]


def _split(files: list[_File], notebooks: list[str]) -> list[list[_File]]:
    """A user's files as attempts. Files belong together unless one repeats another's name."""

    def original(name: str) -> str:
        own = name.removesuffix(".ipynb") in notebooks
        return name if own or not is_work(name) else _REPEAT.sub("", name)

    earlier, latest = [], dict[str, _File]()
    # An attempt is late or on time as a whole.
    late = any(file.late for file in files)
    if on_time := [file for file in files if late and not file.late]:
        earlier += _split(on_time, notebooks)
    for file in sorted(files, key=lambda file: file.attachment):
        if file.late == late:
            if repeated := latest.get(original(file.name)):
                earlier.append([repeated])
            latest[original(file.name)] = file
    return [*earlier, list(latest.values())]


def _attempt(student: str, keys: list[str], files: list[_File]) -> Attempt:
    newest = max(files, key=lambda file: file.attachment)
    # Canvas hands a file back only as a reply to an attachment of a named user.
    prefix = newest.prefix if newest.attachment and newest.person is not None else ""
    receipt = Receipt("canvas", keys, prefix, newest.attachment or None, newest.late)
    return Attempt(student, receipt, [(file.name, file.entry) for file in files])
