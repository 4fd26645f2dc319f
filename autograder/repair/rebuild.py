"""Rebuilds a notebook from the release's cells, a student's answers and the cells they added."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.cells import Notebook, grade_id
from autograder.intake.notebooks import Piece
from autograder.repair import code
from autograder.repair.blueprint import Blueprint, Role, Slot
from autograder.repair.match import Matching, as_code

_MAX_LISTED = 6


@dataclass(eq=False)
class Step:
    """One cell of the rebuilt notebook. With no slot, it is one that the student added."""

    source: str
    is_code: bool
    slot: Slot | None = None
    piece: Piece | None = None

    @cached_property
    def is_students(self) -> bool:
        return self.slot is None or self.source != self.slot.cell["source"]

    @cached_property
    def runnable(self) -> str:
        if self.slot and self.slot.test:
            return self.slot.test
        return code.without_installs(self.source)

    @cached_property
    def names(self) -> code.Names:
        if self.slot and not self.is_students:
            return self.slot.names
        return code.Names.of(self.runnable)


@dataclass
class Rival:
    """Other code that could be meant as an answer."""

    source: str
    # A copy of the answer's cell has as good a claim as the cell itself. A later cell has less.
    is_copy: bool


@dataclass
class Rebuilt:
    blueprint: Blueprint
    steps: list[Step] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    rivals: dict[Slot, list[Rival]] = field(default_factory=lambda: defaultdict(list))
    # Why a written answer that seems blank may not be.
    doubts: dict[Slot, str] = field(default_factory=dict)

    @cached_property
    def step_of(self) -> dict[Slot, Step]:
        return {step.slot: step for step in self.steps if step.slot}

    def with_answers(self, answers: dict[Slot, str]) -> "Rebuilt":
        steps = [
            replace(step, source=answers[step.slot]) if step.slot in answers else step
            for step in self.steps
        ]
        return Rebuilt(self.blueprint, steps)


def rebuild(blueprint: Blueprint, pieces: list[Piece]) -> Rebuilt:
    return _Builder(Matching(blueprint, pieces)).build()


def untouched(blueprint: Blueprint) -> Rebuilt:
    return Rebuilt(blueprint, [Step(s.cell["source"], s.is_code, s) for s in blueprint.slots])


def solved(blueprint: Blueprint, source: Notebook) -> Rebuilt:
    texts = {grade_id(cell): cell["source"] for cell in source["cells"]}
    return untouched(blueprint).with_answers({slot: texts[slot.id] for slot in blueprint.answers})


class _Builder:
    def __init__(self, matching: Matching) -> None:
        self._matching, self._blueprint = matching, matching.blueprint
        self._rebuilt = Rebuilt(matching.blueprint)
        self._repairs: dict[str, list[str]] = defaultdict(list)
        self._used = {piece for found in matching.answers.values() for piece in found}

    def build(self) -> Rebuilt:
        added, steps = self._added(), self._rebuilt.steps
        waiting = added.get(None, [])
        for slot in self._blueprint.slots:
            # What the student made of a cell that we can't find must not be undone by it.
            if self._matching.own[slot] or slot.role in (Role.ANSWER, Role.TEST):
                steps += waiting
                waiting = []
            steps += self._answer(slot) if slot.role is Role.ANSWER else self._given(slot)
            waiting += added.get(slot, [])
        steps += waiting
        self._find_later_rivals()
        self._find_doubts()
        self._note_the_whole()
        for what, names in self._repairs.items():
            listed = ", ".join(names[:_MAX_LISTED]) + ", ..." * (len(names) > _MAX_LISTED)
            self._rebuilt.repairs.append(f"{what}: {listed}" if listed else what)
        return self._rebuilt

    def _note(self, what: str, slot: Slot | None = None) -> None:
        self._repairs[what] += [slot.id] if slot and slot.id else []

    def _added(self) -> dict[Slot | None, list[Step]]:
        """The student's own cells, by the slot that they follow."""
        added: dict[Slot | None, list[Step]] = defaultdict(list)
        after = None
        for piece in self._matching.pieces:
            slot = self._matching.slot_of.get(piece)
            after = slot or after
            if piece.text and piece not in self._used and not self._matching.is_given(piece):
                added[after].append(Step(piece.source, piece.kind == "code", None, piece))
        return added

    def _answer(self, slot: Slot) -> list[Step]:
        found, own = self._matching.answers[slot], self._matching.own[slot]
        if len([p for p in own if slot.id == p.grade_id]) > 1:
            self._note("found an answer cell more than once", slot)
        if not found:
            if not own:
                self._note("found no answer cell, and took it as blank", slot)
            return [Step(slot.cell["source"], slot.is_code, slot)]
        if any(p not in own for p in found) or any(self._matching.is_given(p) for p in own):
            self._note("took an answer from another cell", slot)
        if any((piece.kind == "code") != slot.is_code for piece in found):
            self._note("changed an answer back to its kind of cell", slot)
        texts = list(dict.fromkeys(as_code(p) if slot.is_code else p.source for p in found))
        if not slot.is_code:
            return [Step("\n\n".join(texts), False, slot, found[-1])]
        # All run in turn, as they would in Jupyter, so the last has the last word.
        *earlier, last = texts
        if slot.defines:
            self._rebuilt.rivals[slot] += [Rival(text, True) for text in earlier]
            return [*(Step(text, True) for text in earlier), Step(last, True, slot, found[-1])]
        return [Step("\n\n".join(texts), True, slot, found[-1])]

    def _given(self, slot: Slot) -> list[Step]:
        piece = self._matching.main_copy(slot)
        step = Step(slot.cell["source"], slot.is_code, slot, piece)
        if piece is None:
            if slot.is_code and slot.role is not Role.FREE:
                self._note("put back a missing cell", slot)
            return [step]
        if piece.text == slot.text or piece in self._used:
            if (piece.kind == "code") != slot.is_code or piece in self._used:
                self._note("put back a changed cell", slot)
            return [step]
        if slot.role is Role.FREE:
            return [Step(piece.source, piece.kind == "code", slot, piece)]
        if slot.is_code:
            self._note("put back a changed cell", slot)
        extra = _additions(piece, slot)
        if not extra:
            return [step]
        self._note("kept what was added to a locked cell", slot)
        kept = Step(extra, slot.is_code)
        return [kept, step] if slot.role is Role.TEST else [step, kept]

    def _find_later_rivals(self) -> None:
        """Cells that define an exercise anew, when its tests have already seen it."""
        tested: dict[str, Slot] = {}
        for step in self._rebuilt.steps:
            if step.slot and step.slot.role is Role.TEST and step.slot.answer:
                tested |= dict.fromkeys(step.slot.answer.defines, step.slot.answer)
            elif step.is_code and step.is_students:
                for slot in {tested[name] for name in code.defined_names(step.source) & {*tested}}:
                    if step.source != self._rebuilt.step_of[slot].source:
                        self._rebuilt.rivals[slot].append(Rival(step.source, False))

    def _find_doubts(self) -> None:
        added = [step for step in self._rebuilt.steps if step.slot is None]
        # An editor's own badge or banner is no answer.
        has_prose = any(not s.is_code and not s.source.lstrip().startswith("<") for s in added)
        for slot in self._blueprint.answers:
            if slot.points is None or self._matching.answers[slot]:
                continue
            may_be_elsewhere = has_prose if not slot.is_code else any(s.is_code for s in added)
            if may_be_elsewhere or (added and not self._matching.own[slot]):
                self._rebuilt.doubts[slot] = "it is blank, but the answer may be in an added cell"

    def _note_the_whole(self) -> None:
        own = self._matching.own
        marked = [slot for slot in self._blueprint.slots if slot.id and own[slot]]
        if any(all(piece.grade_id != slot.id for piece in own[slot]) for slot in marked):
            self._note("recognised cells that had lost their nbgrader metadata")
        position = {piece: index for index, piece in enumerate(self._matching.pieces)}
        order = [position[own[slot][0]] for slot in marked]
        if order != sorted(order):
            self._note("put the cells back in order")
        if any(s.is_code and s.is_students and s.runnable != s.source for s in self._rebuilt.steps):
            self._note("left out lines that install packages")


def _additions(piece: Piece, slot: Slot) -> str:
    """What a student put in a locked cell that their answers may rely on, or be."""
    if not slot.is_code:
        # Only what was added to the whole text: the instructor may have reworded it since.
        return piece.text.replace(slot.text, "").strip() if slot.text in piece.text else ""
    return "\n".join(
        text
        for node, text in code.statements(piece.source)
        if text not in slot.text
        and (
            isinstance(node, code.Import)
            or (
                isinstance(node, code.Definition | code.Assignment)
                and not code.defined_names(text) & (slot.names.binds | slot.names.needs)
            )
        )
    )
