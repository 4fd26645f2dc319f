"""A lab's feedback as one zip, under the names by which an LMS gives each page to its student."""

import zipfile
from collections import Counter
from pathlib import Path, PurePosixPath

from autograder.course import Course
from autograder.intake.lms.receipt import read_receipts
from autograder.report.feedback import Feedback, awaits_grading
from wordlabs.errors import WordlabsError

_COMMENT = b"wordlabs feedback"
_MATCH_BY_NAME = ("canvas", "moodle")


def check_destination(file: Path) -> None:
    if file.suffix.lower() != ".zip":
        raise WordlabsError(f"--pack needs a name that ends in .zip, not {file.name!r}.")
    if not file.parent.is_dir():
        raise WordlabsError(f"There is no folder {file.parent} to put {file.name} in.")
    # The LMS's download is usually close by, and may be the only copy of it.
    if file.exists() and not (zipfile.is_zipfile(file) and _is_a_pack(file)):
        raise WordlabsError(f"{file} exists and is not a feedback pack. Choose another name.")


def _is_a_pack(file: Path) -> bool:
    with zipfile.ZipFile(file) as archive:
        return archive.comment == _COMMENT


def pack(course: Course, lab: str, written: list[Feedback], file: Path) -> dict[str, str]:
    """Returns the students who were left out, each with the reason."""
    receipts = read_receipts(course, lab)
    by_name = any(receipt.lms in _MATCH_BY_NAME for receipt in receipts.values())
    prefixes = {student: receipt.reply_prefix for student, receipt in receipts.items()}
    uses = Counter(prefixes.values())

    entries: dict[str, Path] = {}
    left_out = {}
    for feedback in written:
        student = feedback.marks.student
        prefix = prefixes.get(student, "") if by_name else f"{student}/"
        if awaits_grading(feedback.marks):
            left_out[student] = feedback.marks.problem
        elif not prefix:
            left_out[student] = "the LMS's download had no file name to reply to"
        elif uses[prefix] > 1 or not _is_plain(prefix):
            left_out[student] = f"the name to reply to, {prefix!r}, is shared or damaged"
        else:
            # Canvas passes over a name whose last part starts with "link".
            entries |= {f"{prefix}feedback-{page.name}": page for page in feedback.pages}
    if not entries:
        causes = "; ".join(sorted(set(left_out.values()))) or "nothing has been handed in"
        raise WordlabsError(f"There is no feedback on {lab} to pack: {causes}.")

    draft = file.with_name(f".{file.name}.draft")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _COMMENT
        for name, page in entries.items():
            archive.write(page, name)
    draft.replace(file)
    return left_out


def _is_plain(prefix: str) -> bool:
    path = PurePosixPath(prefix.replace("\\", "/"))
    return len(path.parts) == 1 and path.name not in ("", "..")
