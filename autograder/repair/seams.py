"""Undoes what a slip of the hand does to the bounds of cells: merging, and splitting."""

import textwrap
from dataclasses import replace

from autograder.intake.notebooks import Piece
from autograder.repair import code
from autograder.repair.blueprint import Role, Slot


def separate(piece: Piece, slot_claimed: Slot | None, given: list[Slot]) -> list[Piece]:
    """`piece`, with the text of any of the `given` cells cut out as a cell of its own."""
    parts: list[str | Slot] = [f"\n{piece.source}\n"]
    for slot in given:
        for index, part in enumerate(parts):
            if isinstance(part, Slot):
                continue
            before, found, after = part.partition(f"\n{slot.text}\n")
            # Indented lines go on with the block that the cell ends in.
            if found and not (slot.is_code and _is_indented(after)):
                parts[index : index + 1] = [f"{before}\n", slot, f"\n{after}"]
                break
    if len(parts) == 1:
        return [piece]
    parts = [part for part in parts if isinstance(part, Slot) or part.strip()]
    is_one_answer = (
        slot_claimed is not None
        and slot_claimed.role is Role.ANSWER
        and sum(isinstance(part, str) for part in parts) == 1
    )
    rest = piece if is_one_answer else replace(piece, grade_id="", cell_id="")
    return [
        replace(rest, source=part.strip("\n"))
        if isinstance(part, str)
        else Piece(part.cell["cell_type"], part.text, part.id, outputs=piece.outputs)
        for part in parts
    ]


def rejoin(pieces: list[Piece]) -> tuple[list[Piece], bool]:
    """Joins the halves of cells that were split inside a block, and says if there were any."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        if groups and _is_indented(piece.source) and _goes_on(groups[-1][0], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    mended, any_joined = [], False
    for group in groups:
        if group[1:] and code.parse(whole := "\n".join(piece.source for piece in group)):
            mended.append(replace(group[0], source=whole))
            any_joined = True
        else:
            mended += map(_dedented, group)
    return mended, any_joined


def _is_indented(source: str) -> bool:
    return source.lstrip("\n").startswith((" ", "\t"))


def _goes_on(first: Piece, piece: Piece) -> bool:
    if not first.kind == piece.kind == "code" or not first.defines:
        return False
    # Pasted code is often indented as a whole, and then stands by itself.
    is_same_cell = piece.grade_id and piece.grade_id == first.grade_id
    return bool(is_same_cell) or not code.compiles(textwrap.dedent(piece.source))


def _dedented(piece: Piece) -> Piece:
    """IPython runs a cell that is indented as a whole."""
    if piece.kind == "code" and _is_indented(piece.source):
        return replace(piece, source=textwrap.dedent(piece.source))
    return piece
