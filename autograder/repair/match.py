"""Works out which of the release's cells each of a student's cells is, or stands in for."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.intake.notebooks import Piece
from autograder.repair import code, seams
from autograder.repair.blueprint import Blueprint, Role, Slot

_FENCE = re.compile(r"^(?:```|~~~).*\n?", re.MULTILINE)


def is_blank(piece: Piece, slot: Slot) -> bool:
    """Whether an answer is still the stub, or nothing at all."""
    if piece.text in ("", slot.text):
        return True
    stub_is_left = slot.is_code and "NotImplementedError" in piece.text
    return stub_is_left and code.is_same_code(piece.source, slot.cell["source"])


def as_code(piece: Piece) -> str:
    """The code in a cell: of prose, only what is fenced, if any is."""
    if piece.kind == "code" or code.parse(piece.source):
        return piece.source
    return "".join(_FENCE.split(piece.source)[1::2]).rstrip() or piece.source


def may_be_prose(piece: Piece) -> bool:
    """Whether it is markdown, or a code cell that holds only comments or no Python at all."""
    if piece.kind != "code":
        return True
    tree = code.parse(piece.source)
    return not tree.body if tree else not piece.defines and not piece.text.startswith(("%", "!"))


@dataclass
class Matching:
    """`own` has the cells that each slot was found as; `answers`, where its work really is."""

    blueprint: Blueprint
    pieces: list[Piece]
    own: dict[Slot, list[Piece]] = field(default_factory=lambda: defaultdict(list))
    slot_of: dict[Piece, Slot] = field(default_factory=dict)
    answers: dict[Slot, list[Piece]] = field(default_factory=dict)
    # The cells whose text was cut out of a longer one.
    separated: list[Slot] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.pieces, self.rejoined = seams.rejoin(self.pieces)
        self._by_identity()
        self._separate()
        self._working = [p for p in self.pieces if self._is_own_work(p)]
        for slot in self.blueprint.answers:
            if slot.defines:
                self.answers[slot] = self._by_definition(slot)
        for slot in self.blueprint.answers:
            if not self.answers.get(slot):
                self.answers[slot] = self._written_in(slot) or self._by_position(slot)

    def _by_identity(self) -> None:
        slots = self.blueprint.slots
        by_id = {slot.id: slot for slot in slots if slot.id}
        by_cell_id = {slot.cell["id"]: slot for slot in slots if "id" in slot.cell}
        by_text: dict[str, list[Slot]] = defaultdict(list)
        for slot in slots:
            by_text[slot.text].append(slot)
        place = {slot: index for index, slot in enumerate(slots)}
        reached = -1
        for piece in self.pieces:
            claimed = by_id.get(piece.grade_id) or by_cell_id.get(piece.cell_id)
            # Where its two ids disagree, its place decides.
            if (other := by_cell_id.get(piece.cell_id)) and place[other] == reached + 1:
                claimed = other
            same = by_text.get(piece.text, []) if piece.text else []
            if same and claimed not in same:
                # Several cells may read "YOUR ANSWER HERE": take the next one.
                claimed = next((slot for slot in same if place[slot] > reached), same[-1])
            if claimed:
                self._place(piece, claimed)
                reached = place[claimed]

    def _separate(self) -> None:
        intact = {slot for piece, slot in self.slot_of.items() if piece.text == slot.text}
        lost = [
            slot
            for slot in self.blueprint.slots
            if slot not in intact
            and slot.text
            and not (self.own[slot] and slot.role in (Role.ANSWER, Role.FREE))
        ]
        if not lost:
            return
        # A question's text breaks the code that it is merged with, even if a copy of it is intact.
        prose = [s for s in intact if s.text and not s.is_code and s.role is Role.LOCKED]
        # The longest first, as a short cell's text may be a line of a longer one.
        given = sorted([*lost, *prose], key=lambda slot: (-len(slot.text), slot.id))
        pieces = []
        for piece in self.pieces:
            if self._is_own_work(piece):
                pieces += seams.separate(piece, self.slot_of.get(piece), given)
            else:
                pieces.append(piece)
        cut_out = {piece.text for piece in {*pieces} - {*self.pieces}} & {s.text for s in given}
        self.separated = [slot for slot in self.blueprint.slots if slot.text in cut_out]
        if self.separated:
            self.pieces, self.own, self.slot_of = pieces, defaultdict(list), {}
            self._by_identity()

    def _place(self, piece: Piece, slot: Slot) -> None:
        self.slot_of[piece] = slot
        self.own[slot].append(piece)

    def _is_own_work(self, piece: Piece) -> bool:
        slot = self.slot_of.get(piece)
        return slot is None or piece.text != slot.text

    def _by_definition(self, slot: Slot) -> list[Piece]:
        """The cells that define the exercise: its own if they do, or else any that do."""
        defining = [p for p in self._working if p.defines & slot.defines and not is_blank(p, slot)]
        if own := [piece for piece in defining if self.slot_of.get(piece) is slot]:
            return own
        # Prose that quotes a function is no match for code that defines it.
        found = [piece for piece in defining if piece.kind == "code"]
        if not found:
            found = [piece for piece in defining if code.parse(as_code(piece))]
        for piece in found:
            if piece not in self.slot_of:
                self._place(piece, slot)
        return found

    def _written_in(self, slot: Slot) -> list[Piece]:
        others = self.blueprint.answer_names - slot.defines
        return [
            piece
            for piece in self.own[slot]
            # A cell that was copied and then used for another exercise answers that one.
            if not is_blank(piece, slot) and not self._answers_any(piece, slot, others)
        ]

    def _answers_any(self, piece: Piece, slot: Slot, names: set[str]) -> bool:
        if not slot.is_code:
            return any(piece in found for other, found in self.answers.items() if other.defines)
        return bool(slot.defines and piece.defines & names)

    def _by_position(self, slot: Slot) -> list[Piece]:
        """Cells of the student's own that stand where the answer belongs."""
        slots = self.blueprint.slots
        index = slots.index(slot)
        if self.own[slot] and slot.defines:
            return []
        before = next((s for s in reversed(slots[:index]) if self.own[s]), None)
        anchors = {*self.own[slot], *(self.own[before] if before else [])}
        fits = (lambda piece: piece.kind == "code") if slot.is_code else may_be_prose
        found, in_place = [], not anchors
        for piece in self.pieces:
            if piece in self.slot_of:
                in_place = piece in anchors
            elif in_place and piece.text and fits(piece):
                found.append(piece)
        for piece in found:
            self._place(piece, slot)
        return found

    def is_given(self, piece: Piece) -> bool:
        """Whether the release's own cell will stand in its place."""
        slot = self.slot_of.get(piece)
        if slot is None:
            return False
        if slot.role is Role.ANSWER:
            return is_blank(piece, slot)
        return piece.text == slot.text or piece is self.main_copy(slot)

    def main_copy(self, slot: Slot) -> Piece | None:
        """Of several copies of a cell, the one that is most like the release's."""
        copies = self.own[slot]
        return next((p for p in copies if p.text == slot.text), copies[0] if copies else None)
