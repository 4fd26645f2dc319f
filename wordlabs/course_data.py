"""Where the course's own files are, and what `wordlabs build` recorded about each lab."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from wordlabs.errors import WordlabsError

LOCATION = Path("wordlabs", "course-data")

_started: dict[str, Any] = {}
# Each thread of the grader may be at work on another lab.
_chosen: ContextVar[Mapping[str, str]] = ContextVar("chosen", default=os.environ)


def folder() -> Path:
    """The data of the course that we are working in, or else the data that came with the kit."""
    if chosen := _chosen.get().get("WORDLABS_COURSE_DATA"):
        return Path(chosen)
    here = Path.cwd()
    for parent in (here, *here.parents):
        if (parent / LOCATION).is_dir():
            return parent / LOCATION
    return Path(__file__).parent / LOCATION.name


@contextmanager
def using(data: Path, vectors: str) -> Iterator[None]:
    """For the instructor's tool, which works on a lab from outside its notebook."""
    before = _chosen.set({"WORDLABS_COURSE_DATA": str(data), "WORDLABS_VECTORS": vectors})
    try:
        yield
    finally:
        _chosen.reset(before)


def start(lab: str) -> None:
    _started.clear()
    _started["lab"] = lab


def started_lab() -> str:
    if not _started:
        raise WordlabsError("Run the notebook's first code cell, the one with wordlabs.start(...).")
    return _started["lab"]


def record() -> dict[str, Any]:
    """The started lab's public examples and the name of its word vectors."""
    file = folder() / "labs" / f"{started_lab()}.json"
    if not file.is_file():
        raise WordlabsError(
            f"This kit does not have the lab {started_lab()}. Install the one from your newest "
            "handout. (Instructors: run `wordlabs build`.)"
        )
    # An instructor may build again while the notebook is open.
    version = file.stat().st_mtime_ns
    if _started.get("version") != version:
        _started.update(version=version, record=json.loads(file.read_bytes()))
    return _started["record"]


def vectors_name() -> str:
    return _chosen.get().get("WORDLABS_VECTORS") or (record()["vectors"] if _started else "starter")
