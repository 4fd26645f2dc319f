"""Values reduced to JSON and back, so that a result can be judged away from the code that made it.

Lists, strings, numbers and None stand for themselves. Anything else is a dict with a "kind".
"""

import math
import sys
from collections import Counter, deque
from collections.abc import Mapping, MappingView, Set
from dataclasses import dataclass
from numbers import Real
from types import SimpleNamespace
from typing import Any

Plain = Any

MAX_ITEMS = 200_000
MAX_DEPTH = 20
_SCALARS = frozenset({str, float, bool, type(None)})
_DTYPES = frozenset(
    ["bool", "float16", "float32", "float64"]
    + [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
)
_HUGE = 10**300


class TooLarge(Exception):
    """A value with more items, or deeper nesting, than any exercise asks for."""


@dataclass(frozen=True, eq=False)
class Other:
    """A value with no plain form. It equals nothing, whatever its own `__eq__` claimed."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


@dataclass
class Record:
    """A table or a sparse matrix, by its parts."""

    name: str
    fields: dict[str, Any]


def encode(value: Any) -> Plain:
    try:
        return _Encoder().encode(value, 0)
    except TooLarge:
        return {"kind": "other", "is": "a value far larger than expected"}


class _Encoder:
    def __init__(self) -> None:
        self.room = MAX_ITEMS

    def take(self, count: int) -> None:
        self.room -= count
        if self.room < 0:
            raise TooLarge

    def each(self, items: Any, depth: int) -> list[Plain]:
        self.take(len(items))
        if _SCALARS.issuperset(map(type, items)):
            return list(items)
        if depth > MAX_DEPTH:
            raise TooLarge
        return [self.encode(item, depth + 1) for item in items]

    def encode(self, value: Any, depth: int) -> Plain:
        if type(value) in _SCALARS:
            return value
        if isinstance(value, int):
            if abs(value) > _HUGE:
                raise TooLarge
            return int(value)
        if isinstance(value, list):
            return self.each(value, depth)
        if isinstance(value, tuple):
            return {"kind": "tuple", "items": self.each(value, depth)}
        # SciPy's dok_array is a dict too, but counts as a sparse matrix.
        if isinstance(value, Mapping) and not hasattr(type(value), "toarray"):
            return {
                "kind": "counter" if isinstance(value, Counter) else "dict",
                "keys": self.each(value.keys(), depth),
                "values": self.each(value.values(), depth),
            }
        if isinstance(value, range | deque | MappingView):
            return self.each(value, depth)
        if isinstance(value, Set):
            return {"kind": "set", "items": sorted(self.each(value, depth), key=repr)}
        if isinstance(value, str):
            return str(value)
        if isinstance(value, bytes | bytearray):
            return {"kind": "bytes", "hex": value.hex()}
        if isinstance(value, SimpleNamespace):
            return {"kind": "namespace", "fields": self.encode(vars(value), depth + 1)}
        return self.encode_numeric(value, depth)

    def encode_numeric(self, value: Any, depth: int) -> Plain:
        # A library that was never imported cannot have made the value.
        numpy, torch, pandas, sparse = map(
            sys.modules.get, ("numpy", "torch", "pandas", "scipy.sparse")
        )
        if numpy and isinstance(value, numpy.generic) and value.dtype.kind in "biuf":
            return float(value) if value.dtype.kind == "f" else value.item()
        if numpy and isinstance(value, numpy.ndarray):
            return self.encode_array("array", numpy.asarray(value), depth)
        if torch and isinstance(value, torch.Tensor):
            self.take(value.numel())
            # A check that counts an answer's operations would count a needless one of ours.
            dense = value if value.layout == torch.strided else value.to_dense()
            return self.encode_array("tensor", dense.numpy(force=True), depth)
        if pandas and isinstance(value, pandas.Series):
            return self.encode(value.to_dict(), depth)
        if pandas and isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
            return self.each(list(value), depth)
        if pandas and isinstance(value, pandas.DataFrame):
            parts = {"index": value.index, "columns": value.columns, "values": value.to_numpy()}
            return {"kind": "record", "name": "DataFrame", "fields": self.encode(parts, depth + 1)}
        if sparse and sparse.issparse(value):
            self.take(math.prod(value.shape))
            return {"kind": "sparse", "dense": self.encode(value.toarray(), depth)}
        # One of the kit's sets of word vectors is too large to send, and goes by its name.
        if type(value).__module__.startswith("wordlabs.") and hasattr(type(value), "stoi"):
            return {"kind": "vectors", "name": str(value.name), "is": "set of word vectors"}
        if isinstance(value, Real):
            return float(value)
        return {"kind": "other", "is": f"{type(value).__name__} object"}

    def encode_array(self, kind: str, array: Any, depth: int) -> Plain:
        self.take(array.size)
        if array.dtype.name not in _DTYPES:
            return self.encode(array.tolist(), depth + 1)
        return {
            "kind": kind,
            "dtype": array.dtype.name,
            "shape": list(array.shape),
            "items": array.ravel().tolist(),
        }


def decode(plain: Plain, *, live: bool = False) -> Any:
    """The value that `plain` stands for, which may come from anyone.

    Tensors become arrays, unless `live` asks for values that real code can work on.
    """
    try:
        return _decode(plain, live, 0)
    except (TooLarge, AttributeError, KeyError, OverflowError, TypeError, ValueError):
        return Other("a value that could not be read")


def _decode(plain: Plain, live: bool, depth: int) -> Any:
    if depth > 3 * MAX_DEPTH:
        raise TooLarge

    def inner(part: Plain) -> Any:
        return _decode(part, live, depth + 1)

    if isinstance(plain, list):
        return [inner(item) if isinstance(item, list | dict) else item for item in plain]
    if not isinstance(plain, dict):
        return plain
    match plain["kind"]:
        case "tuple":
            return tuple(inner(plain["items"]))
        case "set":
            return set(inner(plain["items"]))
        case "dict" | "counter" as kind:
            mapping = dict(zip(inner(plain["keys"]), inner(plain["values"]), strict=True))
            return Counter(mapping) if live and kind == "counter" else mapping
        case "bytes":
            return bytes.fromhex(plain["hex"])
        case "namespace":
            return SimpleNamespace(**inner(plain["fields"]))
        case "record":
            record = Record(str(plain["name"]), dict(inner(plain["fields"])))
            return _data_frame(**record.fields) if live else record
        case "sparse":
            dense = inner(plain["dense"])
            return _sparse(dense) if live else Record("sparse matrix", {"values": dense})
        case "vectors" if live:
            from wordlabs import vectors

            return vectors.load(plain["name"])
        case "array" | "tensor" as kind:
            array = _array(plain)
            return _tensor(array) if live and kind == "tensor" else array
    return Other(str(plain["is"]))


def _array(plain: Plain) -> Any:
    import numpy

    # A shape such as (10**9, 0) holds nothing, yet would take for ever to walk.
    if plain["dtype"] not in _DTYPES or math.prod(max(n, 1) for n in plain["shape"]) > MAX_ITEMS:
        raise TooLarge
    return numpy.array(plain["items"], dtype=plain["dtype"]).reshape(plain["shape"])


def _tensor(array: Any) -> Any:
    import torch

    return torch.from_numpy(array)


def _sparse(dense: Any) -> Any:
    from scipy import sparse

    return sparse.csr_array(dense)


def _data_frame(index: Any, columns: Any, values: Any) -> Any:
    import pandas

    return pandas.DataFrame(values, index=index, columns=columns)
