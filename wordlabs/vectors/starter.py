"""The small set that comes with the kit, stored in half precision."""

import io
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from wordlabs.errors import WordlabsError
from wordlabs.vectors.table import WordVectors
from wordlabs.vectors.vocabulary import Vocabulary

FILE = Path(__file__).with_name("starter.npz")
MOST_BYTES = 5_000_000


def read_starter() -> tuple[Vocabulary, np.ndarray]:
    if not FILE.is_file():
        raise WordlabsError(f"{FILE} is missing. Install the kit again.")
    words, matrix = _unpacked(FILE, FILE.stat().st_mtime_ns)
    return words, matrix.copy()


@lru_cache(maxsize=1)
def _unpacked(file: Path, version: int) -> tuple[Vocabulary, np.ndarray]:
    with np.load(file) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return Vocabulary(words), stored["matrix"].astype(np.float32)


def save_starter(words: Sequence[str], matrix: Any) -> None:
    """Replace the kit's own set."""
    table = WordVectors(words, matrix)
    if any("\n" in word for word in words):
        raise WordlabsError("The starter's words must have no line breaks.")
    if not (abs(table.matrix) <= np.finfo(np.float16).max).all():
        raise WordlabsError("The starter's numbers must be finite in half precision.")
    packed = io.BytesIO()
    text = np.frombuffer("\n".join(words).encode(), dtype=np.uint8)
    np.savez(packed, words=text, matrix=table.matrix.astype(np.float16))
    content = packed.getvalue()
    if len(content) > MOST_BYTES:
        raise WordlabsError(f"The starter would take {len(content):,} bytes, over {MOST_BYTES:,}.")
    partial = FILE.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(FILE)
