"""Reading GloVe, word2vec and fastText text files, a piece at a time."""

import codecs
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from autograder.vectors import lines
from autograder.vectors.source import Source
from wordlabs.errors import WordlabsError
from wordlabs.vectors import WordVectors
from wordlabs.vectors.cache import Block

PIECE_BYTES = 2**20  # small enough to be parsed within the processor's cache
LINE_BYTES = 2**20
MOST_DIMENSIONS = 10_000
HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t]*(?=[\r\n]|\Z)")


def read(path: Path | str) -> WordVectors:
    """All of a file's vectors, in memory."""
    source = Source.at(Path(path))
    words, matrices = zip(*VectorText(source), strict=True)
    return WordVectors(list(chain(*words)), np.concatenate(matrices), source.path.name)


class VectorText:
    """Iterates over a file's words and rows in blocks. A repeated word keeps its first vector."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.repeats = 0

    def __iter__(self) -> Iterator[Block]:
        seen: set[str] = set()
        for words, matrix in self._blocks():
            fresh = set(words).difference(seen)
            if len(fresh) < len(words):
                first_rows = {word: row for row, word in reversed(list(enumerate(words)))}
                rows = sorted(first_rows[word] for word in fresh)
                self.repeats += len(words) - len(rows)
                words, matrix = [words[row] for row in rows], matrix[rows]
            seen |= fresh
            yield words, matrix

    def _blocks(self) -> Iterator[Block]:
        count = line = 0
        with self.source.open() as stream:
            pieces = self._pieces(stream)
            first, promised, dimensions = self._layout(next(pieces, b""))
            try:
                for parsed in _parse_all(chain([first], pieces), dimensions):
                    count, line = count + len(parsed.words), line + parsed.lines
                    yield parsed.words, parsed.matrix
            except lines.LineError as error:
                raise self._refusal(f"line {line + error.line} {error.fault}") from None
        if promised not in (None, count):
            raise self._refusal(
                f"the header promises {promised} words, but there are {count} "
                f"when the file ends at line {line}"
            )

    def _pieces(self, stream: IO[bytes]) -> Iterator[bytes]:
        while piece := stream.read(PIECE_BYTES):
            ending = stream.readline(LINE_BYTES)
            if len(ending) == LINE_BYTES:
                raise self._refusal(f"a line is over {LINE_BYTES:,} bytes long")
            yield piece + ending

    def _layout(self, piece: bytes) -> tuple[bytes, int | None, int]:
        """The first piece with its header blanked, the header's word count, and the dimensions."""
        if b"\0" in piece[:4096]:
            raise self._refusal(
                "this is not UTF-8 text. Save it as that, or export a binary model as text"
            )
        piece = piece.removeprefix(codecs.BOM_UTF8)
        header = HEADER.match(piece)
        body = piece[header.end() if header else 0 :]
        sample = body.lstrip().splitlines()[:100]
        promised, dimensions = None, lines.usual_dimensions(sample)
        if header:
            promised, dimensions = int(header[1]), int(header[2])
            piece = piece[: header.start(1)] + body
        if not sample:
            raise self._refusal("there are no vectors in it")
        if not dimensions:
            shown = sample[0][:40].decode(errors="replace")
            raise self._refusal(f"its lines should be like 'cat 0.1 -0.2', not {shown!r}")
        if dimensions > MOST_DIMENSIONS:
            raise self._refusal(f"{dimensions:,} dimensions are more than {MOST_DIMENSIONS:,}")
        return piece, promised, dimensions

    def _refusal(self, fault: str) -> WordlabsError:
        return WordlabsError(f"{self.source.path}: {fault}.")


def _parse_all(pieces: Iterable[bytes], dimensions: int) -> Iterator[lines.Parsed]:
    """In order, on several cores, with only a few pieces in memory."""
    workers = min(os.cpu_count() or 1, 8)
    with ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[lines.Parsed]] = deque()
        for piece in pieces:
            waiting.append(pool.submit(lines.parse, piece, dimensions))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
