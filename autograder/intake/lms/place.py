"""Putting one attempt into submitted/. No attempt is lost, and none is ever half there."""

import hashlib
import shutil
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from autograder.course import Course
from autograder.digests import digest
from autograder.intake.files import Ungradable, is_clutter
from autograder.intake.lms.archive import UNREADABLE, Entry
from autograder.intake.lms.receipt import SECRET, TIMESTAMP, Receipt
from autograder.intake.lms.work import Attempt
from autograder.record.times import as_timestamp, course_zone, in_utc, read_timestamp
from autograder.settings import Limits
from wordlabs.errors import WordlabsError

EARLIER = ".attempts"
_LONGEST_NAME = 200


class Outcome(StrEnum):
    NEW = "new"
    REPLACED = "handed in again"
    UPDATED = "with new details"
    UNCHANGED = "unchanged"
    OLDER = "older than the attempt in place"


class Shelf:
    """One lab's part of submitted/."""

    def __init__(self, course: Course, lab: str) -> None:
        self.submitted, self.lab = course.submitted, lab
        self.limits, self.zone = course.limits, course_zone(course)

    def place(self, attempt: Attempt, last: bool) -> Outcome:
        """`last` is false where the same download holds a later attempt."""
        files, new = self._examine(attempt), attempt.receipt
        folder = self.submitted / attempt.student / self.lab
        kept = folder.parent / EARLIER / self.lab
        if folder.is_symlink():
            raise Ungradable(f"{folder} is a link")
        old, old_time = self._in_place(folder)
        same = bool(old and old.digest == new.digest)
        seen = any(kept.glob(f"*-{new.digest[:12]}"))
        later = _is_later(new, old, old_time)

        if last and old and same and later is not False:
            if not new.clock:
                new.clock, new.timestamp = old.clock, old.timestamp
            if old == new:
                return Outcome.UNCHANGED
            new.write(folder)
            return Outcome.UPDATED
        if later is None:
            # With nothing to go by, what has not been here before is taken for the newer.
            later = bool(old and old.refused) or not (seen or new.refused)
        if not last or (folder.exists() and not later):
            if not (seen or same or new.refused):
                self._unpack(attempt, files).rename(_next_place(kept, new.digest))
            return Outcome.OLDER

        unpacked = self._unpack(attempt, files)
        replacing = folder.exists()
        if replacing:
            folder.rename(_next_place(kept, old.digest if old else "collected"))
        unpacked.rename(folder)
        return Outcome.REPLACED if replacing else Outcome.NEW

    def _examine(self, attempt: Attempt) -> dict[str, Entry]:
        """Completes the attempt's receipt, and gives the files to take."""
        files, receipt = _named(attempt.files), attempt.receipt
        if receipt.clock:
            clock = datetime.fromisoformat(receipt.clock)
            if clock.tzinfo or self.zone:
                receipt.timestamp = as_timestamp(in_utc(clock, self.zone))
        try:
            receipt.digest = _digest(files, self.limits)
        except Ungradable as error:
            # The receipt is placed alone, lest an earlier attempt's mark go out for this one.
            receipt.refused, receipt.digest = str(error), digest(str(error))
            return {}
        return files

    def _in_place(self, folder: Path) -> tuple[Receipt | None, datetime | None]:
        try:
            return Receipt.read(folder), read_timestamp(folder, self.zone)
        except WordlabsError as error:
            raise Ungradable(f"the attempt in place can't be compared with it: {error}") from error

    def _unpack(self, attempt: Attempt, files: dict[str, Entry]) -> Path:
        draft = self.submitted / attempt.student / f".incoming-{self.lab}"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir(parents=True)
            for name, entry in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with entry.open() as source, (draft / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
            attempt.receipt.write(draft)
        except OSError as error:
            shutil.rmtree(draft, ignore_errors=True)
            raise Ungradable(f"it could not be written: {error.strerror}") from error
        return draft


def _next_place(kept: Path, label: str) -> Path:
    kept.mkdir(parents=True, exist_ok=True)
    numbers = (path.name.partition("-")[0] for path in kept.iterdir())
    number = max((int(n) for n in numbers if n.isdecimal()), default=0) + 1
    return kept / f"{number}-{label[:12]}"


def _is_later(new: Receipt, old: Receipt | None, old_time: datetime | None) -> bool | None:
    """None where the two are level, or nothing says which came first."""
    if old and old.lms == new.lms and old.order and new.order:
        ahead = new.order - old.order
    elif new.timestamp and old_time:
        ahead = (
            datetime.fromisoformat(new.timestamp.replace(" UTC", "Z")) - old_time
        ).total_seconds()
    else:
        return None
    return ahead > 0 if ahead else None


def _named(files: list[tuple[str, Entry]]) -> dict[str, Entry]:
    """The student's own names, but for those that clash, or that would pass for the course's."""
    named: dict[str, Entry] = {}
    taken = {TIMESTAMP, SECRET}
    for name, entry in files:
        *folders, file = (part.encode(errors="replace") for part in name.split("/"))
        inside = "".join(f"{f[:_LONGEST_NAME].decode(errors='ignore')}/" for f in folders)
        own = file[-_LONGEST_NAME:].decode(errors="ignore")
        while (inside + own).casefold() in taken or is_clutter(own):
            own = f"student-{own}"
        taken.add((inside + own).casefold())
        named[inside + own] = entry
    return named


def _digest(files: dict[str, Entry], limits: Limits) -> str:
    if len(files) > limits.files:
        raise Ungradable(f"it has more than {limits.files} files (c.Limits.files)")
    if sum(entry.size for entry in files.values()) > limits.file_megabytes * 1e6:
        raise Ungradable(f"it is over {limits.file_megabytes:g} MB (c.Limits.file_megabytes)")
    hashes = {}
    for name, entry in files.items():
        hasher = hashlib.sha256()
        try:
            with entry.open() as stream:
                while block := stream.read(1 << 20):
                    hasher.update(block)
        except UNREADABLE as error:
            raise Ungradable(f"{name} is damaged or locked: {error}") from error
        hashes[name] = hasher.hexdigest()
    return digest(hashes)
