"""What grading found out about one submission."""

import json
from dataclasses import dataclass, field
from enum import StrEnum


class Status(StrEnum):
    GRADED = "graded"
    REPAIRED = "graded after repair"
    NEEDS_A_PERSON = "needs a person"
    NOT_GRADED = "not graded"


@dataclass
class CellResult:
    """One cell that carries points. Its texts may quote the student, so escape them."""

    notebook: str
    cell: str
    # The exercise's function, or else the cell's grade id.
    title: str
    points: float
    # None for an answer that a person marks.
    score: float | None
    attempted: bool = True
    # For the student, as plain text laid out for a fixed-width font.
    explanation: str = ""
    # The catalogued mistake that the answer makes, and its hint.
    mistake: str = ""
    hint: str = ""
    # Why a person must look. A manual mark on this cell settles it.
    doubt: str = ""
    # The grade id of the answer that the mark is for, and a digest that tells when it changes.
    answer: str = ""
    answer_digest: str = ""
    # Manual marks and comments that were given to an earlier answer.
    set_aside: list[str] = field(default_factory=list)


@dataclass
class Result:
    student: str
    lab: str
    # Of the files that were graded, and of the lab that they were graded against.
    submission_digest: str = ""
    lab_digest: str = ""
    # Why the submission could not be graded.
    problem: str = ""
    repairs: list[str] = field(default_factory=list)
    cells: list[CellResult] = field(default_factory=list)

    @property
    def score(self) -> float:
        """The automatic marks."""
        return sum(cell.score or 0 for cell in self.cells)

    def to_json(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def from_json(cls, text: str) -> "Result":
        data = json.loads(text)
        return cls(**data | {"cells": [CellResult(**cell) for cell in data["cells"]]})
