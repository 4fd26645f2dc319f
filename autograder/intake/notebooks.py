"""Finds the lab's notebooks among a submission's files, by what they hold and not by name."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from autograder.intake.files import Files, Ungradable
from autograder.repair import code
from autograder.repair.clean import PICTURE, text_of
from autograder.settings import Limits

_LINE_END = re.compile(r"\r\n?")
_FORMATS = {
    b"%PDF": "a PDF",
    b"<": "a web page",
    b"PK": "a zip or a Word file",
    b"{\\rtf": "rich text",
}
_MAX_NOTEBOOKS = 50
# Each list or object takes twenty times the memory of its text.
_MAX_CONTAINERS = 2_000_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
DAMAGED = "is cut off or damaged"


@dataclass(eq=False)
class Piece:
    """One cell as it was handed in. Its ids are claims, which its text may overrule."""

    kind: str
    source: str
    grade_id: str = ""
    cell_id: str = ""
    outputs: Any = None
    attachments: Any = None

    @cached_property
    def text(self) -> str:
        return self.source.strip()

    @cached_property
    def defines(self) -> set[str]:
        return code.defined_names(self.source)


@dataclass(eq=False)
class Handed:
    file: str
    pieces: list[Piece]


def read_notebooks(files: Files) -> tuple[list[Handed], list[str]]:
    """The notebooks among `files`, and what is wrong with those that only claim to be."""
    notebooks, complaints = [], []
    for name, content in files.contents.items():
        lowered = PurePosixPath(name).name.lower()
        claims = ".ipynb" in lowered and not lowered.endswith((".html", ".pdf", ".py"))
        if not claims and not (content[:8].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")):
            continue
        try:
            raw = _cells(content)
        except Ungradable as error:
            complaints += [f"{name} {error}"] * claims
            continue
        notebooks.append(Handed(name, pieces(raw, files.limits)))
        if len(notebooks) > _MAX_NOTEBOOKS:
            raise Ungradable(f"it holds more than {_MAX_NOTEBOOKS} notebooks")
    return notebooks, complaints


def _cells(content: bytes) -> list[Any]:
    start = content[:200].lstrip(b"\xef\xbb\xbf \t\r\n")
    if not start:
        raise Ungradable("is empty")
    for signature, kind in _FORMATS.items():
        if start.startswith(signature):
            raise Ungradable(f"is {kind}, not a notebook")
    if _has_too_many_parts(content):
        raise Ungradable(f"has more than {_MAX_CONTAINERS:,} parts, far more than a notebook")
    try:
        notebook = json.loads(content)
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise Ungradable(f"{DAMAGED} (it ends inside a character)") from error
        raise Ungradable("is not UTF-8 text, as a notebook must be") from error
    except RecursionError as error:
        raise Ungradable("is nested too deeply to be a notebook") from error
    except ValueError as error:
        if not start.startswith(b"{") and b'"cells"' not in start:
            raise Ungradable("is a script or plain text, not a notebook") from error
        raise Ungradable(f"{DAMAGED} ({error})") from error
    match notebook:
        case {"cells": list(found)}:
            return found
        case {"worksheets": _}:
            raise Ungradable("is in a notebook format older than version 4")
    raise Ungradable("is JSON, but not a notebook")


def _has_too_many_parts(content: bytes) -> bool:
    def too_many(text: bytes) -> bool:
        return len(text) > _MAX_CONTAINERS and sum(map(text.count, b"[{")) > _MAX_CONTAINERS

    return too_many(content) and too_many(_STRING.sub(b"", content))


def pieces(raw: Iterable[Any], limits: Limits) -> list[Piece]:
    found: list[Piece] = []
    room, most_cells, longest = limits.notebook_characters, limits.cells, limits.cell_characters
    for cell in raw:
        if not isinstance(cell, dict):
            continue
        source = text_of(cell.get("source"))
        kind = "code" if cell.get("cell_type") == "code" else "markdown"
        has_pictures = kind != "code" and ";base64," in source
        size = len(PICTURE.sub("", source) if has_pictures else source)
        room -= size
        if len(found) == most_cells:
            raise Ungradable(f"a notebook has more than {limits.cells} cells (c.Limits.cells)")
        if size > longest:
            raise Ungradable(
                f"a cell has more than {limits.cell_characters:,} characters "
                "(c.Limits.cell_characters)"
            )
        if room < 0:
            raise Ungradable(
                f"a notebook's cells have more than {limits.notebook_characters:,} characters "
                "(c.Limits.notebook_characters)"
            )
        metadata = _part(cell, "metadata")
        found.append(
            Piece(
                kind,
                _LINE_END.sub("\n", source),
                text_of(_part(metadata, "nbgrader").get("grade_id")),
                # Colab keeps the id in the metadata.
                text_of(cell.get("id")) or text_of(metadata.get("id")),
                cell.get("outputs"),
                cell.get("attachments"),
            )
        )
    return found


def _part(parent: dict[str, Any], name: str) -> dict[str, Any]:
    return parent[name] if isinstance(parent.get(name), dict) else {}
