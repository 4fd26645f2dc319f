"""The files of a submission, read without following a link and within the limits."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from autograder.settings import Limits

_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_NOT_THE_STUDENTS = ("timestamp.txt",)
_MAX_ZIP_DEPTH = 3
_ZIP_ENTRY = b"PK\x01\x02"
# Folders and clutter, such as a .git, are no files of the student's, but take time to list.
_ENTRIES_A_FILE = 50
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 255, 1000


class Ungradable(Exception):
    """The submission can't be graded. The message says why."""


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def printable(name: str) -> str:
    """A name may hold bytes that are no text, or what a terminal would obey."""
    return name if name.isprintable() else "".join(c if c.isprintable() else "?" for c in name)


def is_text(name: str) -> bool:
    """A folder's name need not be, and could then not be put in the gradebook."""
    return name.encode(errors="replace").decode() == name


def list_files(folder: Path, most: int) -> list[tuple[str, os.stat_result]]:
    """Up to `most` names within `folder`, in order, of all but folders and clutter.

    A folder that can't be opened is listed itself.
    """

    def walk() -> Iterator[tuple[str, os.stat_result]]:
        waiting = [""] if folder.is_dir() and not folder.is_symlink() else []
        while waiting:
            inside = waiting.pop()
            for entry in sorted(os.scandir(folder / inside), key=lambda entry: entry.name):
                if is_clutter(entry.name):
                    continue
                name = inside + entry.name
                if entry.is_dir(follow_symlinks=False) and _can_open(entry.path, name):
                    waiting.append(f"{name}/")
                else:
                    yield name, entry.stat(follow_symlinks=False)

    try:
        return list(islice(walk(), most))
    except OSError:
        return []


def _can_open(path: str, name: str) -> bool:
    return len(os.fsencode(name)) < _MAX_PATH_BYTES and os.access(path, os.R_OK | os.X_OK)


def _can_be_a_file(path: str) -> bool:
    encoded = os.fsencode(path)
    longest = max(map(len, encoded.split(b"/")))
    return longest <= _MAX_NAME_BYTES and len(encoded) <= _MAX_PATH_BYTES


@dataclass
class Files:
    """A submission's files by name, those from inside zips included."""

    limits: Limits
    contents: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    count: int = 0
    size: int = 0

    @classmethod
    def read(cls, folder: Path, limits: Limits) -> "Files":
        if folder.parent.is_symlink():
            raise Ungradable("the student's folder is a link, and links are not followed")
        if folder.is_symlink() or not folder.is_dir() or not os.access(folder, os.R_OK):
            raise Ungradable(f"{folder.name} is a link or a file, or may not be read")
        files = cls(limits)
        listed = list_files(folder, limits.files + 1)
        for _, status in listed:
            files._admit(status.st_size)
        for name, status in listed:
            shown = printable(name)
            if stat.S_ISDIR(status.st_mode):
                files.notes.append(f"the folder {shown[:80]} could not be opened")
            elif not stat.S_ISREG(status.st_mode):
                files.notes.append(f"{shown} is a link or a special file, and was not read")
            elif name not in _NOT_THE_STUDENTS:
                try:
                    files._add(shown, (folder / name).read_bytes(), 0)
                except OSError as error:
                    raise Ungradable(f"{shown} could not be read: {error.strerror}") from error
        return files

    def _admit(self, size: int) -> None:
        self.count += 1
        self.size += size
        if self.count > self.limits.files:
            raise Ungradable(f"it has more than {self.limits.files} files (c.Limits.files)")
        if self.size > self.limits.file_megabytes * 1e6:
            raise Ungradable(
                f"it is larger than {self.limits.file_megabytes:g} MB (c.Limits.file_megabytes)"
            )

    def _add(self, name: str, content: bytes, depth: int) -> None:
        zipped = content.startswith(b"PK\x03\x04") and name.lower().endswith((".zip", ".ipynb"))
        if not zipped or depth == _MAX_ZIP_DEPTH:
            # Two files that come to one name could be two different notebooks.
            while self.contents.get(name, content) != content:
                name = f"copy {len(self.contents)}/{name}"
            self.contents[name] = content
            return
        if content.count(_ZIP_ENTRY) > self.limits.files * _ENTRIES_A_FILE:
            raise Ungradable(f"{name} has more than {self.limits.files} files (c.Limits.files)")
        try:
            self._unzip(name, zipfile.ZipFile(io.BytesIO(content)), depth)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            ValueError,
            OSError,
        ) as error:
            self.notes.append(f"{name} could not be unzipped: {printable(str(error)[:200])}")

    def _unzip(self, name: str, archive: zipfile.ZipFile, depth: int) -> None:
        members = []
        for member in archive.infolist():
            written = printable(member.filename).replace("\\", "/")
            path, told = PurePosixPath(written), f"{written[:80]} in {name}"
            if path.is_absolute() or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16):
                self.notes.append(f"{told} points elsewhere, and was not read")
            elif not path.name or written.endswith("/") or any(map(is_clutter, path.parts)):
                continue
            elif not _can_be_a_file(f"{name}/{path}"):
                self.notes.append(f"{told} has too long a name, and was not read")
            # The other methods are unpacked with no bound on memory.
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                self.notes.append(f"{told} is not compressed the usual way, and was not read")
            else:
                self._admit(member.file_size)
                members.append((path, member))
        for path, member in members:
            # Reading no more than was declared keeps a false size from filling memory.
            with archive.open(member) as stream:
                self._add(f"{name}/{path}", stream.read(member.file_size), depth + 1)
