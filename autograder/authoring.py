"""What an instructor writes checks with. docs/writing.md has the guide."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from types import SimpleNamespace
from typing import Any

from wordlabs.checking.key import Rule


@dataclass(frozen=True)
class Code:
    """An argument that is written into a case as it stands."""

    text: str


@dataclass(frozen=True)
class Trial:
    """A case as its author gives it: a snippet, or the arguments of a call."""

    text: str
    is_call: bool
    should_raise: bool = False
    rule: Rule | None = None

    def raises(self) -> "Trial":
        """The reference refuses this input. Any exception is right but NotImplementedError."""
        return replace(self, should_raise=True)

    def judged_by(self, rule: Callable[..., str | None], **options: Any) -> "Trial":
        """Many results are right: `rule(got, expected, **options)` gives None or a complaint."""
        return replace(self, rule=Rule(f"{rule.__module__}.{rule.__qualname__}", options))

    def code(self, name: str) -> str:
        return f"{name}({self.text})" if self.is_call else self.text


def call(*args: Any, **kwargs: Any) -> Trial:
    """The case that calls the exercise's function with these arguments."""
    written = [*map(literal, args), *(f"{key}={literal(arg)}" for key, arg in kwargs.items())]
    return Trial(", ".join(written), is_call=True)


def run(snippet: str) -> Trial:
    """The case whose result is the last line of `snippet`."""
    return Trial(snippet.strip(), is_call=False)


@dataclass(frozen=True)
class Part:
    """One thing that an answer must do. It earns its weight only if all its cases pass."""

    title: str
    examples: Sequence[Trial]
    hidden: Sequence[Trial] = ()
    weight: float = 1


@dataclass(frozen=True)
class Check:
    draw: Callable[[Random], list[Part]]
    tolerance: float
    exact_types: bool


def check(
    *, tolerance: float = 1e-5, exact_types: bool = False
) -> Callable[[Callable[[Random], list[Part]]], Check]:
    """Marks a function as the check of the exercise with the same name."""
    return lambda draw: Check(draw, tolerance, exact_types)


def literal(value: Any) -> str:
    """Python that makes `value`, as a student could paste it into a cell."""
    if type(value).__module__ in ("numpy", "torch"):
        return _array_literal(value)
    match value:
        case Code():
            return value.text
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case None | str() | bytes() | int() | float() | range():
            return repr(value)
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
        case set() | frozenset():
            return f"{{{', '.join(sorted(map(literal, value)))}}}" if value else "set()"
        case dict():
            return f"{{{', '.join(f'{literal(k)}: {literal(v)}' for k, v in value.items())}}}"
        case SimpleNamespace():
            return f"SimpleNamespace({call(**vars(value)).text})"
    raise TypeError(f"A {type(value).__name__} can't be written into a case. Use Code('...').")


def _array_literal(value: Any) -> str:
    is_tensor = type(value).__module__ == "torch"
    array = value.numpy(force=True) if is_tensor else value
    # Through str, a float32 such as 0.1 keeps its short spelling.
    items = array.astype(str).astype(float) if array.dtype.name == "float32" else array
    if array.ndim == 0 and not is_tensor:
        return literal(items.item())
    library, maker, usual = (
        ("torch", "tensor", "float32") if is_tensor else ("np", "array", "float64")
    )
    name = array.dtype.name
    if array.size == 0:
        return f"{library}.zeros({array.shape}, dtype={library}.{name})"
    implied = name in (usual, "int64", "bool") or array.dtype.kind == "U"
    dtype = "" if implied else f", dtype={library}.{name}"
    return f"{library}.{maker}({literal(items.tolist())}{dtype})"
