"""A text file of vectors as it comes: plain, gzip, or inside a zip."""

import gzip
import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from wordlabs.errors import WordlabsError

TEXT_SUFFIXES = (".txt", ".vec", ".gz")


@dataclass(frozen=True)
class Source:
    file: Path
    member: str | None = None

    @classmethod
    def at(cls, path: Path) -> "Source":
        """The file at `path`, which may lead into a zip: glove.6B.zip/glove.6B.50d.txt."""
        with _explained(path):
            file = next((place for place in (path, *path.parents) if place.is_file()), None)
            if file and _begins(file, b"PK\3\4"):
                return cls.in_zip(file, None if file == path else path.relative_to(file).as_posix())
        if file != path:
            raise WordlabsError(f"{path} {'is a folder' if path.is_dir() else 'does not exist'}.")
        return cls(path)

    @classmethod
    def in_zip(cls, file: Path, member: str | None) -> "Source":
        """That member of the zip, or else the only one that could hold vectors."""
        with _explained(file):
            return cls(file, _choose_member(file, member))

    @property
    def path(self) -> Path:
        return self.file / (self.member or "")

    def name(self) -> str:
        """The file's name with a digest, so that two files of one name are two sets."""
        stem = re.sub(r"(\.(txt|vec|gz))+$", "", self.path.name, flags=re.IGNORECASE)
        stem = re.sub(r"[^\w.]+", "-", stem, flags=re.ASCII)[:60].strip(".-") or "vectors"
        with _explained(self.path), self.file.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
        digest.update((self.member or "").encode())
        return f"{stem}-{digest.hexdigest()[:12]}"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes."""
        with _explained(self.path), ExitStack() as stack:
            stream: Any = stack.enter_context(self.file.open("rb"))
            if self.member:
                stream = stack.enter_context(zipfile.ZipFile(stream).open(self.member))
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = stack.enter_context(gzip.open(stream))
            yield stream


def _begins(file: Path, signature: bytes) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(signature)) == signature


def _choose_member(file: Path, wanted: str | None) -> str:
    with zipfile.ZipFile(file) as archive:
        members = {info.filename: info for info in archive.infolist() if not info.is_dir()}
    # macOS adds a ._NAME for each file that it zips.
    shown = [name for name in members if not PurePosixPath(name).name.startswith(".")]
    likely = [
        name
        for name in shown
        if name.lower().endswith(TEXT_SUFFIXES)
        and not PurePosixPath(name).name.lower().startswith(("readme", "licen"))
    ] or shown
    if not likely:
        raise WordlabsError(f"{file} holds no files.")
    chosen = wanted or (likely[0] if len(likely) == 1 else None)
    if chosen is None or chosen not in members:
        fault = f"has no {wanted}" if wanted else "holds several files"
        choices = "".join(f"\n  {file / name}" for name in likely[:20])
        raise WordlabsError(f"{file} {fault}. Give one of these paths:{choices}")
    if members[chosen].flag_bits & 1:
        raise WordlabsError(f"{file} has a password. Unpack it, and give the text file's path.")
    return chosen


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error) as error:
        raise WordlabsError(f"{path} is cut short or damaged: {error}.") from error
    except (OSError, NotImplementedError) as error:
        raise WordlabsError(f"{path} can't be read: {error}.") from error
