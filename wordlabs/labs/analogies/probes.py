"""Counts of the work that a function does, which show a loop however fast the machine is."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from wordlabs.labs.analogies.tables import random_table

Search = Callable[..., Sequence[object]]

# Code is the student's own if it was defined beside one of these.
SEARCHES = {"closest_words", "most_similar"}


class _Operations(TorchFunctionMode):
    """Counts tensor operations, and those among them that go through a whole table."""

    def __init__(self, shape: torch.Size) -> None:
        super().__init__()
        self.shape = shape
        self.count = 0
        self.passes = 0

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        self.count += 1
        scores_each_word = isinstance(result, torch.Tensor) and result.numel() >= self.shape[0]
        if scores_each_word and func is not torch.Tensor.__getitem__:
            self.passes += any(self._is_table(value) for value in args)
        return result

    def _is_table(self, value: object) -> bool:
        return isinstance(value, torch.Tensor) and value.numel() == self.shape.numel()


def _longest_loop(function: Search, *args: object) -> tuple[Sequence[object], int]:
    """Call the function. Give its result, and the most times one call ran one of its lines.

    Library code is not watched, and a sorting key runs its line once a call, so neither counts.
    """
    visits: Counter[tuple[FrameType, int]] = Counter()

    def watch(frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            visits[frame, frame.f_lineno] += 1
        return watch if frame.f_globals.keys() & SEARCHES else None

    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        result = function(*args)
    finally:
        sys.settrace(debugger)
    return result, max(visits.values(), default=0)


def search_effort(search: Search, words: int, n: int, seed: int = 0) -> dict[str, int]:
    """Search a random table for n neighbours, counting steps up to one for each word."""
    table = random_table(words, 3, seed)
    with _Operations(table.vectors.shape) as operations:
        found, turns = _longest_loop(search, table, torch.ones(3), n)
    return {"results": len(found), "steps": min(max(turns, operations.count), words)}


def batch_effort(solve: Search, questions: int, seed: int = 0) -> dict[str, int]:
    """Put questions to a random table, counting passes over it up to one for each question."""
    table = random_table(questions + 2, 3, seed)
    asked = [tuple(table.itos[row : row + 3]) for row in range(questions)]
    with _Operations(table.vectors.shape) as operations:
        answers = solve(table, asked)
    return {"results": len(answers), "steps": min(operations.passes, questions)}
