"""feedback/STUDENT/LAB/, kept as nbgrader's `release_feedback` needs it."""

import secrets
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from autograder.course import Course
from autograder.intake.lms.receipt import SECRET, TIMESTAMP

# Near the top of our pages. Other files in the folder are the instructor's, and are left alone.
_SIGNATURE = b'<meta name="generator" content="wordlabs">'


def _start_of(file: Path) -> bytes:
    if file.is_symlink() or not file.is_file():
        return b""
    with file.open("rb") as stream:
        return stream.read(1000)


def prepare_for_exchange(course: Course, student: str, lab: str) -> None:
    """One submission without these two files stops the release for the whole class."""
    submitted, folder = course.submitted / student / lab, course.feedback / student / lab
    # Imported work has no secret and may have no time. The time is only logged, so none is made up.
    secret = _start_of(submitted / SECRET) or _start_of(folder / SECRET)
    contents = {
        TIMESTAMP: _start_of(submitted / TIMESTAMP),
        SECRET: secret or secrets.token_hex(32).encode(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content.decode("utf-8", "replace").encode())


def remove_pages(folder: Path, but: Container[Path] = ()) -> None:
    for page in folder.glob("*.html"):
        if page not in but and _SIGNATURE in _start_of(page):
            page.unlink()


def withdraw(course: Course, student: str, lab: str) -> None:
    """Removes a submission's feedback, which no longer tells the truth."""
    folder = course.feedback / student / lab
    remove_pages(folder)
    if not any(folder.glob("*.html")):
        for name in (TIMESTAMP, SECRET):
            (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()
        folder.parent.rmdir()
