"""Find and read the song files, however they were saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from wordlabs import course_data
from wordlabs.errors import WordlabsError

# Word processors and phones type these in place of ' and three full stops.
PLAIN_MARKS = str.maketrans({"‘": "'", "’": "'", "…": "..."})
HAS_LYRICS = re.compile(r"^(?!\[.*\]$).*\w", re.MULTILINE)


def song_files(folder: str | Path | None = None) -> list[Path]:
    """List the .txt files in and below `folder` (by default the course's songs), sorted.

    Hidden files are passed over. Any other file that can't be used is left out with a note.
    """
    root = course_data.folder() / "songs" if folder is None else Path(folder)
    songs = []
    # Windows and Linux sort paths differently, so the order is spelt out.
    for path in sorted(root.rglob("*"), key=lambda path: path.as_posix().casefold()):
        name = path.relative_to(root)
        if not path.is_file() or any(part.startswith((".", "__MACOSX")) for part in name.parts):
            continue
        if fault := _fault(path):
            print(f"Left out {name.as_posix()}: {fault}.")
        else:
            songs.append(path)
    if not songs:
        raise WordlabsError(
            f"There are no songs in {root}. Save each one as plain text, as STYLE/TITLE.txt."
        )
    return songs


def read_song(path: str | Path) -> list[str]:
    r"""Return the lines of a text file, with "\n" for each line end and plain apostrophes."""
    text = unicodedata.normalize("NFC", _decode(Path(path).read_bytes()))
    return [line.strip() + "\n" for line in text.translate(PLAIN_MARKS).splitlines()]


def title_of(path: Path) -> str:
    """A song's title is its file name, with spaces for hyphens and underscores."""
    return re.sub("[-_]", " ", path.stem)


def style_of(path: Path) -> str:
    """A song's style is the name of the folder that it is in."""
    return path.parent.name


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # What Windows editors call "ANSI".
        return data.decode("cp1252", errors="replace")


def _fault(path: Path) -> str | None:
    if path.suffix.lower() != ".txt":
        return "its name does not end in .txt"
    text = "".join(read_song(path))
    if "\0" in text or text.startswith(r"{\rtf"):
        return "it is not plain text; save it again as UTF-8 text"
    if not HAS_LYRICS.search(text):
        return "it has no lyrics"
    return None
