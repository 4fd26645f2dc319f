"""A notebook as the instructor made it: the release's cells, with the source's tests."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from autograder import cells
from autograder.cells import Cell, Notebook
from autograder.repair import code
from wordlabs.errors import WordlabsError


class Role(Enum):
    ANSWER = auto()
    TEST = auto()
    LOCKED = auto()
    # nbgrader lets a student change a cell that has none of its flags.
    FREE = auto()


@dataclass(eq=False)
class Slot:
    """One of the release's cells."""

    cell: Cell
    role: Role
    points: float | None = None
    # A test's whole text, hidden part included, and the (module, function) that it marks.
    test: str = ""
    exercise: tuple[str, str] | None = None
    # The answer that a test or a manual mark is for.
    answer: "Slot | None" = None
    # What an answer cell must define.
    defines: set[str] = field(default_factory=set)

    @cached_property
    def id(self) -> str:
        return cells.grade_id(self.cell)

    @cached_property
    def text(self) -> str:
        return self.cell["source"].strip()

    @cached_property
    def is_code(self) -> bool:
        return self.cell["cell_type"] == "code"

    @cached_property
    def display_only(self) -> bool:
        return self.is_code and self.role is Role.LOCKED and cells.is_display_only(self.cell)

    @cached_property
    def names(self) -> code.Names:
        return code.Names.of(self.test or self.cell["source"])

    @cached_property
    def imports(self) -> dict[str, str]:
        """The cell's top-level import statements, by the names that they bind."""
        found = code.statements(self.cell["source"])
        texts = [text for node, text in found if isinstance(node, code.Import)]
        return {name: text for text in texts for name in code.Names.of(text).imports}


@dataclass(eq=False)
class Blueprint:
    name: str
    slots: list[Slot]
    metadata: dict[str, Any]

    @classmethod
    def of(cls, name: str, source: Notebook, release: Notebook) -> "Blueprint":
        originals = {cells.grade_id(cell): cell for cell in source["cells"]}
        if _graded_ids(source) != _graded_ids(release):
            raise WordlabsError(f"The release of {name} is out of date: run `wordlabs build`.")
        slots = [
            _slot(cell, originals.get(cells.grade_id(cell), cell)) for cell in release["cells"]
        ]
        answers = [slot for slot in slots if slot.role is Role.ANSWER]
        latest = None
        for slot in slots:
            if slot.role is Role.ANSWER:
                slot.answer = slot
                latest = slot if slot.is_code else latest
            elif slot.exercise:
                function = slot.exercise[1]
                slot.answer = next((a for a in answers if function in a.defines), latest)
            elif slot.role is Role.TEST:
                slot.answer = latest
        return cls(name, slots, release["metadata"])

    @cached_property
    def answers(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.role is Role.ANSWER]

    @cached_property
    def exercises(self) -> dict[str, str]:
        """The module of each function that is marked by a check, in the notebook's order."""
        return {slot.exercise[1]: slot.exercise[0] for slot in self.slots if slot.exercise}

    @cached_property
    def answer_names(self) -> set[str]:
        return {name for slot in self.answers for name in slot.defines}


def _graded_ids(notebook: Notebook) -> set[str]:
    graded = (c for c in notebook["cells"] if cells.carries_points(c) or cells.is_answer(c))
    return set(map(cells.grade_id, graded))


def _slot(cell: Cell, original: Cell) -> Slot:
    slot = Slot(cell, Role.LOCKED if cells.flag(cell, "locked") else Role.FREE)
    if cells.carries_points(cell):
        slot.role, slot.points = Role.LOCKED, float(cells.flag(original, "points") or 0)
    if cells.is_answer(cell):
        slot.role = Role.ANSWER
        if slot.is_code:
            found = code.statements(cell["source"])
            slot.defines = {node.name for node, _ in found if isinstance(node, code.Definition)}
    elif cells.is_test(cell):
        slot.role, slot.test = Role.TEST, original["source"]
        slot.exercise = cells.marked_exercise(original)
    return slot
