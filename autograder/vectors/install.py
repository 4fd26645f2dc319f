"""Putting a set of vectors into a course's data, parsed once."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from autograder.course import Course
from autograder.vectors import stanford
from autograder.vectors.source import Source
from autograder.vectors.text import VectorText
from wordlabs.errors import WordlabsError
from wordlabs.vectors import STARTER, cache, sets

Say = Callable[[str], object]


def install(course: Course, choice: str, say: Say = print) -> str:
    """See that the course has the set with this name or path, and return its name."""
    try:
        if choice == STARTER or _has(course, choice):
            return choice
        course.work.mkdir(exist_ok=True)
        with FileLock(course.work / "vectors.lock"):
            if choice in stanford.NAMES:
                _fetch(course, choice, say)
                return choice
            source = _source(course, choice)
            name = source.name()
            if not _has(course, name):
                _convert(course, source, name, say)
            return name
    except OSError as error:
        raise WordlabsError(f"The vectors could not be stored: {error}.") from error


def _has(course: Course, name: str) -> bool:
    return sets.is_name(name) and cache.shape(sets.location(name, course.data)) is not None


def _source(course: Course, choice: str) -> Source:
    path = Path(os.path.expanduser(choice))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if sets.is_name(choice) and not path.exists():
        stored = sets.location("*", course.data)
        own = sorted(file.stem for file in stored.parent.glob(stored.name) if cache.shape(file))
        names = ", ".join(dict.fromkeys([STARTER, *stanford.NAMES, *own]))
        raise WordlabsError(f"There is no file or set called {choice}. The sets are: {names}.")
    return Source.at(path)


def _fetch(course: Course, name: str, say: Say) -> None:
    archive = stanford.download(name, course.work / "downloads")
    try:
        _convert(course, Source.in_zip(archive, f"{name}.txt"), name, say)
    except WordlabsError as error:
        archive.unlink()
        raise WordlabsError(
            f"{error}\nThe download is deleted. Run this again to fetch it."
        ) from error


def _convert(course: Course, source: Source, name: str, say: Say) -> None:
    say(f"Reading {source.path} ...")
    text = VectorText(source)
    file = sets.location(name, course.data)
    file.parent.mkdir(parents=True, exist_ok=True)
    # One name will do under the lock, and what a killed run left is then overwritten.
    partial = file.with_name(".partial")
    try:
        with partial.open("wb") as stream:
            cache.write(stream, text)
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    if text.repeats:
        say(f"Repeated words keep their first vector. Lines left out: {text.repeats:,}.")
