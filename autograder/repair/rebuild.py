"""Rebuilds a notebook from the release's cells, a student's answers and the cells they added."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile

from autograder.cells import Notebook, grade_id
from autograder.intake.notebooks import Piece
from autograder.repair import code
from autograder.repair.blueprint import Blueprint, Role, Slot
from autograder.repair.match import Matching, as_code, may_be_prose

_MAX_LISTED = 6
_IN_PROSE = "its code is in a text cell, and can't be run as it stands"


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
    # Why an answer that seems blank or broken may not be.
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

    def with_rivals(self, rivals: dict[Slot, str]) -> "Rebuilt":
        """With each rival run last before the first test of its answer."""
        waiting, steps = dict(rivals), []
        for step in self.steps:
            answer = step.slot.answer if step.slot and step.slot.role is Role.TEST else None
            if answer and answer in waiting:
                steps.append(Step(waiting.pop(answer), True))
            steps.append(step)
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
        if added:
            self._bring_helpers_forward()
        self._find_rivals()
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
        is_stub_left = any(self._matching.is_given(piece) for piece in own)
        claims = {piece.grade_id for piece in found}
        if (is_stub_left and claims != {slot.id}) or claims - {slot.id, ""} or {*found} - {*own}:
            self._note("took an answer from another cell", slot)
        if any((piece.kind == "code") != slot.is_code for piece in found):
            self._note("changed an answer back to its kind of cell", slot)
            if slot.is_code and not code.parse(as_code(found[-1])):
                self._rebuilt.doubts[slot] = _IN_PROSE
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
        extra = _additions(piece, slot) if slot.is_code else self._added_prose(piece, slot)
        if not extra:
            return [step]
        self._note("kept what was added to a locked cell", slot)
        kept = Step(extra, slot.is_code)
        return [kept, step] if slot.role is Role.TEST else [step, kept]

    def _added_prose(self, piece: Piece, slot: Slot) -> str:
        if slot.text in piece.text:
            return piece.text.replace(slot.text, "").strip()
        # Other lines may be the instructor's, reworded since. They are kept only if the answer
        # that comes next could be among them.
        later = self._blueprint.slots[self._blueprint.slots.index(slot) :]
        answer = next((other for other in later if other.role is Role.ANSWER), None)
        if answer is None or self._matching.answers[answer]:
            return ""
        given = set(slot.text.split("\n"))
        return "\n".join(line for line in piece.text.split("\n") if line not in given)

    def _bring_helpers_forward(self) -> None:
        """An added cell that stood before an answer, and that it needs, must still run first."""
        steps = self._rebuilt.steps
        position = {piece: index for index, piece in enumerate(self._matching.pieces)}
        for answer in [s for s in steps if s.slot and s.slot.role is Role.ANSWER and s.is_code]:
            if answer.piece is None:
                continue
            index, needs = steps.index(answer), set(answer.names.needs)
            helpers: dict[Step, None] = {}
            later = {s.piece: s for s in steps[index:] if s.is_code and not s.slot and s.piece}
            for piece in reversed(self._matching.pieces[: position[answer.piece]]):
                step = later.get(piece)
                if step and (step.names.binds - self._blueprint.answer_names) & needs:
                    helpers[step] = None
                    needs |= step.names.needs
            steps[index:] = [*reversed(helpers), *(s for s in steps[index:] if s not in helpers)]

    def _find_rivals(self) -> None:
        """Other cells that define an exercise. Of all, the tests see the last before them."""
        defining: dict[Slot, list[str]] = defaultdict(list)
        slot_of = {name: slot for slot in self._blueprint.answers for name in slot.defines}
        seen: dict[Slot, list[str]] = {}
        for step in self._rebuilt.steps:
            if step.slot and step.slot.role is Role.TEST and step.slot.answer:
                seen.setdefault(step.slot.answer, defining[step.slot.answer][-1:])
            elif step.is_code and step.is_students:
                for slot in {slot_of[name] for name in slot_of.keys() & step.names.binds}:
                    defining[slot].append(step.source)
            elif step.slot:
                # The stub, when it runs, undoes what came before it.
                defining[step.slot] += [""] * bool(step.slot.defines)
        for slot, marked in seen.items():
            rivals = self._rebuilt.rivals[slot]
            known = {"", *marked, *(rival.source for rival in rivals)}
            rivals += [Rival(s, False) for s in dict.fromkeys(defining[slot]) if s not in known]

    def _find_doubts(self) -> None:
        answers = self._matching.answers
        blank = [slot for slot in self._blueprint.answers if not answers[slot]]
        if not blank:
            return
        steps = self._rebuilt.steps
        added = {
            step: step.piece or Piece("code" if step.is_code else "markdown", step.source)
            for step in steps
            if step.slot is None
        }
        # A name or an editor's badge, above the notebook's first cell, is no written answer.
        below_heading = [added[s] for s in dropwhile(added.__contains__, steps) if s in added]
        has_prose = any(map(may_be_prose, below_heading))
        has_code = any(piece.kind == "code" for piece in below_heading)
        # Another written answer may have taken this one's cell for its own.
        written = [slot for slot in self._blueprint.answers if not slot.is_code]
        is_mixed = any(self._is_astray(slot) for slot in written)
        for slot in blank:
            if slot.defines and slot.points is None:
                if any(p.kind != "code" and p.defines & slot.defines for p in added.values()):
                    self._rebuilt.doubts[slot] = _IN_PROSE
            elif slot.points is not None:
                may_be_elsewhere = has_code if slot.is_code else has_prose or is_mixed
                if may_be_elsewhere or (added and not self._matching.own[slot]):
                    self._rebuilt.doubts[slot] = (
                        "it is blank, but the answer may be in another cell"
                    )

    def _is_astray(self, slot: Slot) -> bool:
        """Whether a written answer is in several cells, or does not follow its question."""
        found, pieces = self._matching.answers[slot], self._matching.pieces
        if len(found) != 1:
            return bool(found)
        before = map(self._matching.slot_of.get, reversed(pieces[: pieces.index(found[0])]))
        follows = next((other for other in before if other not in (None, slot)), None)
        index = self._blueprint.slots.index(slot)
        return follows is not (self._blueprint.slots[index - 1] if index else None)

    def _note_the_whole(self) -> None:
        own = self._matching.own
        for slot in self._matching.separated:
            self._note("separated a given cell from other text", slot)
        if self._matching.rejoined:
            self._note("joined the halves of a cell that had been split")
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
    """What a student put in a locked code cell that their answers may rely on."""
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
