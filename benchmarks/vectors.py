"""python -m benchmarks.vectors: wordlabs beside gensim, on GloVe 6B 50d.

Nearly all of its few minutes go on gensim's scoring of the analogies.
"""

import gc
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gensim.models import KeyedVectors

from autograder.course import Course
from autograder.vectors.install import install
from benchmarks import real_glove
from wordlabs import vectors
from wordlabs.vectors import cache

Work = Callable[[], object]


class Row(NamedTuple):
    task: str
    gensim: float
    wordlabs: float
    target: int | None

    @property
    def ratio(self) -> float:
        return self.gensim / self.wordlabs


def race(theirs: Work, ours: Work, runs: int, reset: Work = lambda: None) -> tuple[float, float]:
    """Each side's median seconds. They take turns, so that a busy moment slows both."""

    def seconds(work: Work) -> float:
        reset()
        start = time.perf_counter()
        result = work()
        elapsed = time.perf_counter() - start
        del result  # freeing it is no part of the task
        return elapsed

    gc.collect()
    gensim, wordlabs = zip(*((seconds(theirs), seconds(ours)) for _ in range(runs)), strict=True)
    return statistics.median(gensim), statistics.median(wordlabs)


def measure(folder: Path) -> tuple[list[Row], dict[str, tuple[int, int]]]:
    """The timings, and each side's (right, asked) on the analogies."""
    text, saved = real_glove.write_text(folder), str(folder / "gensim.kv")
    (folder / "source").mkdir()
    course = Course.open(folder)
    names, parsed, scores = [], [], {}

    def their_parse() -> None:
        parsed.append(KeyedVectors.load_word2vec_format(text, no_header=True))

    def our_parse() -> None:
        names.append(install(course, str(text), say=lambda _: None))

    def forget_stored() -> None:
        shutil.rmtree(course.data, ignore_errors=True)

    parse = race(their_parse, our_parse, runs=3, reset=forget_stored)
    parsed[0].save(saved, sep_limit=0)
    parsed.clear()

    def their_open() -> KeyedVectors:
        opened = KeyedVectors.load(saved, mmap="r")
        opened["king"]
        return opened

    def our_open() -> vectors.WordVectors:
        opened = vectors.load(names[0], course.data)
        opened["king"]
        return opened

    def our_open_and_index() -> object:
        return our_open().stoi

    forget_opened = cache._words.cache_clear
    reopen = race(their_open, our_open, runs=15, reset=forget_opened)
    index = race(their_open, our_open_and_index, runs=15, reset=forget_opened)
    theirs, ours = their_open(), our_open()
    query = race(lambda: theirs.most_similar("frog"), lambda: ours.nearest("frog"), runs=101)

    def their_scoring() -> None:
        _, sections = theirs.evaluate_word_analogies(real_glove.questions_file(), len(theirs))
        right, wrong = len(sections[-1]["correct"]), len(sections[-1]["incorrect"])
        scores["gensim"] = right, right + wrong

    def our_scoring() -> None:
        scores["wordlabs"] = vectors.score_analogies(ours, real_glove.questions())[:2]

    rows = [
        Row("First parse (wordlabs also stores the set)", *parse, target=10),
        Row("Open again and look up a word", *reopen, target=1),
        Row("The same, and build the dict of all words", *index, target=None),
        Row("Ten nearest words", *query, target=1),
        Row("Google's analogy set", *race(their_scoring, our_scoring, runs=1), target=10),
    ]
    return rows, scores


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        rows, scores = measure(Path(folder))
    print("| 400,000 words | gensim | wordlabs | Times faster | Target |\n|---|--:|--:|--:|--:|")
    for row in rows:
        times = f"{row.gensim * 1000:,.1f} ms | {row.wordlabs * 1000:,.1f} ms"
        print(f"| {row.task} | {times} | {row.ratio:.1f} | {row.target or ''} |")
    for side, (right, asked) in scores.items():
        print(f"\n{side} answers {right:,} of {asked:,} analogies rightly.")
    missed = [row.task for row in rows if row.target and row.ratio < row.target]
    if scores["wordlabs"] != (9_033, 19_544):
        missed.append("the published accuracy")
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
