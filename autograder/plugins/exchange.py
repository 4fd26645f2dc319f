"""Feedback through nbgrader's exchange, also for work that was not handed in through it."""

import shutil
from pathlib import Path

from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.utils import make_unique_key, notebook_hash

from autograder.intake.files import list_files
from autograder.intake.lms.receipt import SECRET

# Stands for the time in the name of the student's cache folder: see docs/term.md.
IMPORTED = "imported"
_MOST_FILES = 200


class ReleaseFeedback(ExchangeReleaseFeedback):
    """A page is released under the secret that `nbgrader submit` gave the student.

    Imported work has none. `nbgrader fetch_feedback` then goes by a hash of the notebook itself,
    which only its author holds, so the page is released under that too.
    """

    def copy_files(self) -> None:
        super().copy_files()
        course = self.coursedir
        excluded = course.student_id_exclude.split(",")
        pattern = f"{course.student_id or '*'}/{course.assignment_id}/*.html"
        for page in sorted(Path(course.root, course.feedback_directory).glob(pattern)):
            student, lab = page.parts[-3:-1]
            folder = Path(course.root, course.submitted_directory, student, lab)
            if student not in excluded and not (folder / SECRET).exists():
                self._release_imported(page, folder, student, lab)

    def _release_imported(self, page: Path, folder: Path, student: str, lab: str) -> None:
        files = (folder / name for name, _ in list_files(folder, _MOST_FILES))
        notebooks = [f for f in files if ".ipynb" in f.name and f.is_file() and not f.is_symlink()]
        if not notebooks:
            self.log.warning(f"{student} handed in no bare notebook: send {page} another way.")
        key = make_unique_key(self.coursedir.course_id, lab, page.stem, student, IMPORTED)
        for notebook in notebooks:
            released = Path(self.dest_path, f"{notebook_hash(str(notebook), key)}.html")
            Path(shutil.copy(page, released.with_suffix(".tmp"))).replace(released)
