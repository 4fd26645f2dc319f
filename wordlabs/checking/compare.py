"""Finds the first way in which two decoded values differ: type, then size, then value."""

import math
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from wordlabs.checking.plain import Other, Record
from wordlabs.checking.preview import brief, is_array


@dataclass
class Comparison:
    tolerance: float
    exact_types: bool = False

    def difference(self, got: Any, expected: Any, at: str = "") -> str | None:
        """A sentence on the first difference, empty if it speaks for itself; None if none."""
        got, expected = _scalar(got), _scalar(expected)
        place = f"Your result{at}" if at else "Your result"
        if self._kind(got) != self._kind(expected) or isinstance(got, Other):
            return f"{place} is {_describe(got)}, where {_describe(expected)} was expected."
        if is_array(got) and is_array(expected) and got.shape != expected.shape:
            return f"{place} has shape {got.shape}, where {expected.shape} was expected."
        if isinstance(expected, list | tuple) or is_array(expected):
            return self._sequences(got, expected, at, place)
        if isinstance(expected, dict):
            return self._dicts(got, expected, at, place)
        if isinstance(expected, Record | SimpleNamespace):
            return self._dicts(_fields(got), _fields(expected), at, place)
        if isinstance(expected, set):
            return _membership(got, expected, place, "item")
        if got == expected or self._close(got, expected):
            return None
        return f"{place} is {brief(got)}, where {brief(expected)} was expected." if at else ""

    def _sequences(self, got: Any, expected: Any, at: str, place: str) -> str | None:
        if len(got) != len(expected):
            return f"{place} has length {len(got)}, where {len(expected)} was expected."
        if is_array(got) and is_array(expected) and self._arrays_close(got, expected):
            return None
        for index, (mine, right) in enumerate(zip(got, expected, strict=True)):
            if (found := self.difference(mine, right, f"{at}[{index}]")) is not None:
                return found
        return None

    def _dicts(self, got: Any, expected: Any, at: str, place: str) -> str | None:
        if found := _membership(got, expected, place, "key"):
            return found
        for key, right in expected.items():
            if (found := self.difference(got[key], right, f"{at}[{key!r}]")) is not None:
                return found
        return None

    def _close(self, got: Any, expected: Any) -> bool:
        if not isinstance(expected, float) and not isinstance(got, float):
            return False
        if max(abs(got), abs(expected)) > 1e300:
            return False
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or abs(got - expected) <= self.tolerance * (0.1 + abs(expected))

    def _arrays_close(self, got: Any, expected: Any) -> bool:
        import numpy

        if "f" not in (got.dtype.kind, expected.dtype.kind):
            return bool((got == expected).all())
        return numpy.allclose(got, expected, self.tolerance, self.tolerance / 10, equal_nan=True)

    def _kind(self, value: Any) -> str:
        if not self.exact_types and (isinstance(value, list | tuple) or is_array(value)):
            return "sequence"
        return _describe(value) if not isinstance(value, bool) else "a number"


def _scalar(value: Any) -> Any:
    return value.item() if getattr(value, "ndim", None) == 0 and _from_numpy(value) else value


def _from_numpy(value: Any) -> bool:
    return type(value).__module__ == "numpy"


def _fields(value: Record | SimpleNamespace) -> dict[str, Any]:
    return value.fields if isinstance(value, Record) else vars(value)


def _membership(got: Any, expected: Any, place: str, noun: str) -> str | None:
    if missing := [item for item in expected if item not in got]:
        return f"{place} lacks the {noun} {brief(min(missing, key=repr))}."
    if extra := [item for item in got if item not in expected]:
        return f"{place} should not have the {noun} {brief(min(extra, key=repr))}."
    return None


def _describe(value: Any) -> str:
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case int() | float():
            return "a number"
        case str():
            return "a string"
        case bytes():
            return "bytes"
        case Record():
            return f"a {value.name[:40]}"
        case Other():
            return brief(value)
    return "an array" if is_array(value) else f"a {type(value).__name__}"
