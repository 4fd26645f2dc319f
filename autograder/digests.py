"""Digests that say whether a lab or a submission has changed since it was graded."""

import hashlib
import json
import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import wordlabs
from autograder import cells, library
from autograder.course import Course
from autograder.intake.files import list_files
from autograder.settings import Limits

_GRADING_STEPS = ("intake", "repair", "run", "judge", "record")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def _contents(files: Iterable[Path]) -> list[tuple[str, str]]:
    def version(status: os.stat_result) -> tuple[int, ...]:
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    return [(f.name, _hashed(f, version(f.stat()))) for f in sorted(files) if f.is_file()]


# `grade` asks before grading and again for its summary.
@lru_cache(maxsize=20_000)
def _hashed(file: Path, _version: tuple[int, ...]) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def checks_digest(course: Course, modules: Iterable[str], vectors: str, seed: int) -> str:
    """Of all that answer keys are made from."""
    kit = Path(wordlabs.__file__).parent
    files = [*kit.glob("checking/*.py"), *kit.glob("vectors/*.npz")]
    for module in modules:
        files += [*library.files(course, module), *kit.glob(f"labs/{module}/*.py")]
    return digest(sorted(_contents(files)), vectors, seed)


def lab_digest(course: Course, lab: str) -> str:
    """Of all that the marks for `lab` depend on, bar the submissions."""
    marked_by, modules = [], set()
    for source in course.notebooks(lab):
        for file in filter(Path.exists, (source, course.release / lab / source.name)):
            for cell in cells.read_notebook(file)["cells"]:
                # Rewording the prose changes no mark.
                if cell["cell_type"] == "code" or cells.carries_points(cell):
                    marked_by.append((cell["source"], cell["metadata"].get("nbgrader")))
                if exercise := cells.marked_exercise(cell):
                    modules.add(exercise[0])
    vectors = library.released_vectors(course, lab)
    return digest(
        marked_by,
        _contents(library.data_files(course, lab).values()),
        checks_digest(course, modules, vectors, course.settings.seed),
        dict(course.config[Limits.__name__]),
    )


def submission_digest(course: Course, student: str, lab: str) -> str:
    """Of the names and contents of the files handed in. Links are not followed."""
    hasher = hashlib.sha256()
    folder = course.submitted / student / lab
    limits = course.config[Limits.__name__]
    room = limits.get("file_megabytes", Limits.file_megabytes.default_value) * 1e6
    most = limits.get("files", Limits.files.default_value)
    for name, status in list_files(folder, most + 1):
        room -= status.st_size
        hasher.update(os.fsencode(f"{name}\0{status.st_size}\0"))
        file = folder / name
        if file.is_symlink():
            hasher.update(os.fsencode(file.readlink()))
        # Past the limit the submission is refused unread.
        elif room >= 0 and file.is_file() and os.access(file, os.R_OK):
            hasher.update(_contents([file])[0][1].encode())
    return hasher.hexdigest()[:32]


def program_digest() -> str:
    """Of the code that decides marks, to tell whether two machines would agree."""
    tool = [file for step in _GRADING_STEPS for file in Path(__file__).parent.glob(f"{step}/*.py")]
    return digest(sorted(_contents([*tool, *Path(wordlabs.__file__).parent.rglob("*.py")])))
