"""Decides which of a submission's notebooks is which of the lab's, or that it can't be told."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.intake.files import Files, Ungradable
from autograder.intake.notebooks import DAMAGED, Handed, read_notebooks
from autograder.repair.blueprint import Blueprint
from autograder.repair.match import is_blank

# The share of a notebook's answers, or of its cells, by which it is recognised.
_ENOUGH = 0.25
_MAX_NOTES = 10


@dataclass(frozen=True)
class Likeness:
    """What a course's notebook can be recognised by."""

    lab: str
    name: str
    # The grade id of each answer, with the names that it defines.
    answers: tuple[frozenset[str], ...]
    texts: frozenset[str]

    @classmethod
    def of(cls, lab: str, blueprint: Blueprint) -> "Likeness":
        answers = tuple(frozenset({slot.id, *slot.defines}) for slot in blueprint.answers)
        return cls(lab, blueprint.name, answers, frozenset(s.text for s in blueprint.slots))

    def score(self, signs: set[str], texts: set[str]) -> float:
        answers = sum(bool(names & signs) for names in self.answers) / max(len(self.answers), 1)
        return answers + len(self.texts & texts) / max(len(self.texts), 1)


@dataclass
class Choice:
    # By the name of the lab's notebook. One that was not handed in is absent.
    notebooks: dict[str, Handed] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def choose(files: Files, lab: str, blueprints: list[Blueprint], known: list[Likeness]) -> Choice:
    notebooks, unreadable = read_notebooks(files)
    candidates: dict[str, list[Handed]] = {}
    strangers = []
    for handed in notebooks:
        match _recognise(handed, lab, known):
            case None:
                strangers.append(f"{handed.file} does not have the exercises of {lab}")
            case found if found.lab != lab:
                strangers.append(f"{handed.file} is the notebook of {found.lab}, not of {lab}")
            case found:
                candidates.setdefault(found.name, []).append(handed)
    if not candidates:
        names = ", ".join(list(files.contents)[:5])
        nothing = f"there is no notebook, only {names}" if names else "no file was handed in"
        raise Ungradable("; ".join([*unreadable, *strangers, *files.notes][:5]) or nothing)

    aside = [*files.notes, *(f"{why}: left aside" for why in unreadable + strangers)]
    choice = Choice(notes=aside[:_MAX_NOTES])
    if aside[_MAX_NOTES:]:
        choice.notes.append(f"left {len(aside) - _MAX_NOTES} more files aside")
    for blueprint in blueprints:
        if blueprint.name not in candidates:
            continue
        handed, *others = _by_work(candidates[blueprint.name], blueprint)
        # The work is then in the file that can't be read.
        if (unreadable or files.notes) and not _work(handed, blueprint):
            reasons = "; ".join([*unreadable, *files.notes][:5])
            raise Ungradable(f"{handed.file} has no answers, and {reasons}")
        if handed.file != f"{blueprint.name}.ipynb":
            for why in unreadable:
                if why.startswith(f"{blueprint.name}.ipynb {DAMAGED}"):
                    raise Ungradable(f"{why}, and {handed.file} may be an older copy: remove one")
            choice.notes.append(f"took {handed.file} as {blueprint.name}.ipynb")
        choice.notes += [f"{other.file} adds nothing to it: left aside" for other in others]
        choice.notebooks[blueprint.name] = handed
    return choice


def _recognise(handed: Handed, lab: str, known: list[Likeness]) -> Likeness | None:
    texts = {piece.text for piece in handed.pieces}
    signs = {piece.grade_id for piece in handed.pieces}
    signs.update(*(piece.defines for piece in handed.pieces if piece.kind == "code"))
    stem = PurePosixPath(handed.file).stem
    scores = {likeness: likeness.score(signs, texts) for likeness in known}
    best = max(known, key=lambda k: (scores[k], k.lab == lab, k.name == stem))
    return best if scores[best] >= _ENOUGH else None


def _work(handed: Handed, blueprint: Blueprint) -> list[str]:
    """The text that the student wrote."""
    given = {slot.text for slot in blueprint.slots}
    stubs = {slot.id: slot for slot in blueprint.answers}
    return [
        piece.text
        for piece in handed.pieces
        if piece.text
        and piece.text not in given
        and not (piece.grade_id in stubs and is_blank(piece, stubs[piece.grade_id]))
    ]


def _by_work(candidates: list[Handed], blueprint: Blueprint) -> list[Handed]:
    """The one to grade comes first. The rest are copies of it, or untouched."""
    if len(candidates) == 1:
        return candidates
    work = {handed: tuple(_work(handed, blueprint)) for handed in candidates}
    if len(set(filter(None, work.values()))) > 1:
        names = " and ".join(handed.file for handed in candidates if work[handed])
        raise Ungradable(f"{names} differ, and each could be the one to grade: remove all but one")
    return sorted(candidates, key=lambda h: (not work[h], h.file != f"{blueprint.name}.ipynb"))
