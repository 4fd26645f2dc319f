"""Lines of "word 0.1 0.2 ..." to words and a matrix.

Arrow parses a piece of the file at once. Only a piece that it refuses is gone through in Python,
to tidy its lines for a second try or to name the one that is wrong.
"""

import codecs
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

LARGEST = float(np.finfo(np.float32).max)


class LineError(Exception):
    """What is wrong with a line, counted from 1 within its piece."""

    def __init__(self, line: int, fault: str) -> None:
        self.line, self.fault = line, fault


class Parsed(NamedTuple):
    words: list[str]
    matrix: np.ndarray
    lines: int  # blank ones included


def usual_dimensions(lines: list[bytes]) -> int:
    """How many numbers most of these lines end with, so that a bad first line gets the blame."""
    counts = Counter(
        len(list(takewhile(_is_number, reversed(fields[1:]))))
        for line in lines
        if (fields := line.split())
    )
    return counts.most_common(1)[0][0] if counts else 0


def parse(piece: bytes, dimensions: int) -> Parsed:
    try:
        words, matrix = _parse_regular(piece, dimensions)
        return Parsed(words, matrix, len(words))
    except ValueError:
        return _parse_irregular(piece.splitlines(), dimensions)


def _parse_regular(piece: bytes, dimensions: int) -> tuple[list[str], np.ndarray]:
    """Raises ValueError unless each line is one word and its numbers, a single space apart."""
    numbers = [str(column) for column in range(dimensions)]
    types = {"word": pa.string(), **dict.fromkeys(numbers, pa.float32())}
    if piece[-3:].rstrip(b"\r\n").endswith(b" "):  # word2vec and fastText end each line so
        types["nothing"] = pa.null()
    table = csv.read_csv(
        # Arrow drops one mark of byte order, which must not be the start of a word.
        pa.BufferReader(codecs.BOM_UTF8 + piece if piece.startswith(codecs.BOM_UTF8) else piece),
        csv.ReadOptions(column_names=list(types), use_threads=False, block_size=len(piece) + 4),
        csv.ParseOptions(delimiter=" ", quote_char=False, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=types, null_values=[""]),
    )
    words = table["word"].to_pylist()
    rows = table.select(numbers).combine_chunks().to_batches()[0]
    matrix = rows.to_tensor(null_to_nan=True).to_numpy()
    if not all(words) or "\t" in "".join(words) or not np.isfinite(matrix).all():
        raise ValueError("A word or a number is missing.")
    return words, matrix


def _parse_irregular(lines: list[bytes], dimensions: int) -> Parsed:
    words, rows = [], {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            word, *fields = line.strip().rsplit(None, dimensions)
            if fault := _fault_in_layout(word, fields, dimensions):
                raise LineError(number, fault)
            try:
                words.append(word.decode())
            except UnicodeDecodeError:
                raise LineError(number, "is not UTF-8 text") from None
            rows[number] = b" ".join([b"word", *fields])
    if not words:
        return Parsed([], np.empty((0, dimensions), np.float32), len(lines))
    try:
        return Parsed(words, _parse_regular(b"\n".join(rows.values()), dimensions)[1], len(lines))
    except ValueError as error:
        number, field = next(
            (number, field)
            for number, row in rows.items()
            for field in row.split()[1:]
            if not (_is_number(field) and abs(float(field)) <= LARGEST)
        )
        shown = field[:30].decode(errors="replace")
        raise LineError(number, f"has {shown!r} where a finite number should be") from error


def _fault_in_layout(word: bytes, fields: list[bytes], dimensions: int) -> str | None:
    if len(fields) < dimensions:
        return f"has {len(fields)} of the {dimensions} numbers that a word needs"
    # A word may have spaces in it, but surplus numbers must not pass for a part of it.
    rest = word.split()[1:]
    surplus = [part for part in rest if _is_number(part)]
    if surplus and (surplus[-1] == rest[-1] or len(surplus) > 1):
        return (
            f"has {dimensions + len(surplus)} numbers, not {dimensions} "
            "(if one is a part of the word, join it on, as in apollo_11)"
        )
    return None


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return b"_" not in field  # only Python reads 1_000
