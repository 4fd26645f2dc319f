"""Sets of word vectors by name: where they are kept, and which one the course uses."""

import re
from pathlib import Path

from wordlabs import course_data
from wordlabs.errors import WordlabsError
from wordlabs.vectors import cache
from wordlabs.vectors.starter import read_starter
from wordlabs.vectors.table import WordVectors

STARTER = "starter"


def current_name() -> str:
    """The set that the started lab was released with."""
    return course_data.vectors_name()


def load(name: str | None = None, data_folder: Path | None = None) -> WordVectors:
    """The named set, or the started lab's. Each call gives rows of its own to change."""
    name = name or current_name()
    if name == STARTER:
        return WordVectors(*read_starter(), name)
    file, shape = _find(name, data_folder or course_data.folder())
    return WordVectors(*cache.read(file, *shape), name)


def files(name: str, data_folder: Path) -> list[Path]:
    """What a kit needs from `data_folder` to load the set. `starter` needs nothing."""
    return [] if name == STARTER else [_find(name, data_folder)[0]]


def location(name: str, data_folder: Path) -> Path:
    return data_folder / "vectors" / f"{name}.vectors"


def is_name(text: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.-]{0,99}", text, re.ASCII))


def _find(name: str, data_folder: Path) -> tuple[Path, tuple[int, int]]:
    if not is_name(name):
        raise WordlabsError(
            f"{name!r} is not the name of a set of word vectors. "
            "Instructors: `wordlabs vectors use PATH` makes a set from a file."
        )
    file = location(name, data_folder)
    if shape := cache.shape(file):
        return file, shape
    fault = "are damaged, or from another version of wordlabs" if file.exists() else "are missing"
    raise WordlabsError(
        f"The word vectors {name} {fault} ({file}). Install the kit from your newest handout. "
        "(Instructors: run `wordlabs vectors use` with that name, or with the set's text file.)"
    )
