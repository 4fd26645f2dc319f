"""The files in a zip or a folder, once it is known that unpacking them can do no harm."""

import io
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from autograder.course import Course
from autograder.intake.files import is_clutter
from wordlabs.errors import WordlabsError

MOST_ENTRIES = 500_000
# A class's notebooks shrink about ten times in a zip.
MOST_SHRINKAGE = 200
_UTF8_NAMES = 0x800
# What reading a damaged or encrypted entry can raise.
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def _refusal(source: Path, cause: str) -> WordlabsError:
    return WordlabsError(f"{source} is refused, and nothing was imported: {cause}.")


@contextmanager
def open_archive(course: Course, source: Path) -> Iterator[list[Entry]]:
    if source.is_dir():
        inside, submitted = source.resolve(), course.submitted
        if inside.is_relative_to(submitted) or submitted.is_relative_to(inside):
            raise _refusal(source, f"it overlaps the course's own {submitted.name}/")
        yield _within_limits(course, source, list(_folder_entries(source, ())))
        return
    try:
        archive = zipfile.ZipFile(source)
    except OSError as error:
        raise WordlabsError(f"{source} can't be read: {error.strerror}.") from error
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _refusal(source, "it is not a zip file, or its download was cut short") from error
    with archive:
        yield _within_limits(course, source, list(_zip_entries(source, archive)))


def _folder_entries(source: Path, parts: tuple[str, ...]) -> Iterator[Entry]:
    for path in sorted(source.joinpath(*parts).iterdir()):
        if is_clutter(path.name):
            continue
        status = path.lstat()
        if stat.S_ISDIR(status.st_mode):
            yield from _folder_entries(source, (*parts, path.name))
        elif stat.S_ISREG(status.st_mode):
            yield Entry((*parts, path.name), status.st_size, partial(io.FileIO, path))
        else:
            raise _refusal(source, f"{path.relative_to(source)} is a link or a special file")


def _zip_entries(source: Path, archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = _name(member).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            raise _refusal(source, f"the path {name!r} leads out of it")
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _refusal(source, f"{name!r} is a link")
        if parts and not name.endswith("/") and not any(map(is_clutter, parts)):
            # zipfile reads no more than a member's declared size, so that size can be trusted.
            yield Entry(parts, member.file_size, partial(archive.open, member))


def _name(member: zipfile.ZipInfo) -> str:
    """Many zip tools write UTF-8 without the flag that says so."""
    if member.flag_bits & _UTF8_NAMES:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _within_limits(course: Course, source: Path, entries: list[Entry]) -> list[Entry]:
    total = sum(entry.size for entry in entries)
    unpacked = f"it unpacks to {total / 1e6:,.0f} MB"
    if not entries:
        raise _refusal(source, "it holds no files")
    if len(entries) > MOST_ENTRIES:
        raise _refusal(source, f"it holds more than {MOST_ENTRIES:,} files")
    large = total > course.limits.file_megabytes * 1e6
    if large and source.is_file() and total > MOST_SHRINKAGE * source.stat().st_size:
        raise _refusal(source, f"{unpacked}, over {MOST_SHRINKAGE} times its own size")
    if total > shutil.disk_usage(course.root).free:
        raise _refusal(source, f"{unpacked}, more than the disk has room for")
    return entries
