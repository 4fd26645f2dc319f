"""Decoded values as short text."""

from itertools import islice
from types import SimpleNamespace
from typing import Any

from wordlabs.checking.plain import Record

MAX_ITEMS = 24
MAX_LENGTH = 400


def is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def brief(value: Any, digits: int = 4) -> str:
    text = _text(value, digits, 0)
    return text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + " ..."


def _text(value: Any, digits: int, depth: int) -> str:
    def inner(item: Any) -> str:
        return _text(item, digits, depth + 1)

    def listed(items: Any, count: int) -> str:
        shown = list(islice(items, MAX_ITEMS if depth < 4 else 0))
        return ", ".join(shown + ["..."] * (count > len(shown)))

    if is_array(value):
        return _text(value.tolist(), digits, depth)
    match value:
        case float():
            return repr(float(f"{value:.{digits}g}") if abs(value) < 1 else round(value, digits))
        case list():
            return f"[{listed(map(inner, value), len(value))}]"
        case tuple():
            return f"({listed(map(inner, value), len(value))}{',' * (len(value) == 1)})"
        case set() if value:
            return f"{{{listed(map(inner, sorted(value, key=repr)), len(value))}}}"
        case dict():
            pairs = (f"{inner(key)}: {inner(item)}" for key, item in value.items())
            return f"{{{listed(pairs, len(value))}}}"
        case Record():
            pairs = (f"{key}={inner(item)}" for key, item in value.fields.items())
            return f"{value.name}({listed(pairs, len(value.fields))})"
        case SimpleNamespace():
            return _text(Record("", vars(value)), digits, depth)
    return repr(value)
