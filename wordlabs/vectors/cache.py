"""The file that holds a parsed set: a header, the matrix, then the words, one a line."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from wordlabs.vectors.vocabulary import Vocabulary

FORMAT = b"wordlabs vectors 1"
# The format, rows, dimensions and bytes of words, padded so that the matrix is aligned.
HEADER = struct.Struct("<40sQQQ")
NUMBER = np.dtype("<f4")

Block = tuple[list[str], np.ndarray]


def write(stream: BinaryIO, blocks: Iterable[Block]) -> None:
    """Store blocks of words and rows as they come. The header is the last thing written."""
    stream.seek(HEADER.size)
    words: list[str] = []
    dimensions = 0
    for block_words, matrix in blocks:
        words += block_words
        dimensions = matrix.shape[1]
        stream.write(np.ascontiguousarray(matrix, NUMBER).data)
    text_size = stream.write("\n".join(words).encode())
    stream.seek(0)
    stream.write(HEADER.pack(FORMAT, len(words), dimensions, text_size))


def shape(file: Path) -> tuple[int, int] | None:
    """The rows and dimensions in `file`, or None unless it is whole and of this format."""
    if not file.is_file() or (size := file.stat().st_size) < HEADER.size:
        return None
    with file.open("rb") as stream:
        label, rows, dimensions, text_size = HEADER.unpack(stream.read(HEADER.size))
    whole = size == HEADER.size + rows * dimensions * NUMBER.itemsize + text_size
    return (rows, dimensions) if whole and label.rstrip(b"\0") == FORMAT else None


def read(file: Path, rows: int, dimensions: int) -> tuple[Vocabulary, np.ndarray]:
    # Copy-on-write: torch wants memory that it may write to, and the file must never change.
    matrix = np.memmap(file, NUMBER, mode="c", offset=HEADER.size, shape=(rows, dimensions))
    return _words(file, HEADER.size + matrix.nbytes, file.stat().st_mtime_ns), matrix


@lru_cache(maxsize=2)
def _words(file: Path, offset: int, version: int) -> Vocabulary:
    with file.open("rb") as stream:
        stream.seek(offset)
        return Vocabulary(stream.read().decode().split("\n"))
