"""Cells and metadata as editors and slips of the hand leave them."""

import json
import textwrap

import pytest
from class_of_cases import FILE, Case, assert_fair, each_case, grade_class, graded_file

from support.tiny_lab import RIGHT, WRONG

pytestmark = pytest.mark.xdist_group("damaged notebooks")

SPLIT, COUNT, LONGEST = RIGHT
STUB = (
    'def count_words(text):\n    """How often each of the words of `text` occurs."""\n'
    "    # YOUR CODE HERE\n    raise NotImplementedError()"
)
BLANK = "YOUR ANSWER HERE"
WITH_HELPER = "def longest_word(words):\n    return max(words, key=size)"
INDENTED = textwrap.indent(RIGHT[COUNT], "    ")
DECORATED = f"@helper\n{RIGHT[LONGEST]}"
WITH_SAMPLE = "def longest_word(words):\n    assert sample\n    return max(words, key=len)"

TWICE = "found an answer cell more than once: count_words"
ELSEWHERE = "took an answer from another cell: "
RETYPED = "changed an answer back to its kind of cell: "
MISSING = "put back a missing cell: "
CHANGED = "put back a changed cell: "
SEPARATED = "separated a given cell from other text: "
NO_METADATA = "recognised cells that had lost their nbgrader metadata"
REORDERED = "put the cells back in order"
INSTALLS = "left out lines that install packages"
EXCUSED = "ran the definitions in a cell that ends with {} here: count_words"
BLANK_IN_DOUBT = "it is blank, but the answer may be in another cell"


def nbgrader(**fields):
    return lambda d: d.each(lambda cell: cell["metadata"]["nbgrader"].update(fields))


def colab(draft):
    draft.add('<a href="https://colab.example/x"><img src="badge.svg"/></a>', kind="markdown")
    draft.each(lambda cell: cell["metadata"].update(id=cell.pop("id")))
    draft.each(lambda cell: cell.update(source=cell["source"].splitlines(keepends=True)))
    return draft.set(nbformat_minor=0, metadata={"colab": {"provenance": []}})


def noisy(source):
    return lambda d: d.add(source, "setup")


def in_function(line):
    return lambda d: d.write(COUNT, RIGHT[COUNT].replace("\n", f"\n    {line}\n", 1))


CASES = {
    "clean": Case(lambda d: d, written="Word order."),
    "wrong": Case(lambda d: d.each(lambda c: c.update(source=WRONG.get(c["id"], c["source"]))),
                  scores=(1, 1, 2)),
    "blank": Case(lambda d: d.write(COUNT, STUB), scores=(2, 0, 4), says="not attempted"),
    "emptied": Case(lambda d: d.write(COUNT, ""), scores=(2, 0, 4), says="not attempted"),
    "renamed": Case(lambda d: d.write(COUNT, RIGHT[COUNT].replace("count_words", "count")),
                    scores=(2, 0, 4), says="not defined under this name"),
    # Copies
    "pasted-twice": Case(lambda d: d.copy(COUNT), TWICE),
    "answer-in-first-copy": Case(lambda d: d.copy(COUNT, STUB), TWICE),
    "answer-in-second-copy": Case(lambda d: d.copy(COUNT, STUB, before=True), TWICE),
    "two-right-copies": Case(lambda d: d.copy(COUNT, RIGHT[COUNT] + "  # again"), TWICE),
    "right-then-wrong-copy": Case(lambda d: d.copy(COUNT, WRONG[COUNT]), TWICE, (2, 1, 4),
                                  doubt="one earns 1, one 4"),
    "wrong-then-right-copy": Case(lambda d: d.copy(COUNT, WRONG[COUNT], before=True), TWICE,
                                  doubt="one earns 4, one 1"),
    "copy-used-for-scratch": Case(lambda d: d.copy(COUNT, "count_words('a')"), TWICE),
    "test-pasted-twice": Case(lambda d: d.copy("count_words-check")),
    "written-pasted-twice": Case(lambda d: d.copy("why", BLANK),
                                 "found an answer cell more than once: why", written="Word order."),
    "better-version-above": Case(lambda d: d.write(COUNT, WRONG[COUNT]).add(RIGHT[COUNT], "show"),
                                 scores=(2, 1, 4), doubt="one earns 1, one 4"),
    "better-version-below": Case(lambda d: d.write(COUNT, WRONG[COUNT]).add(RIGHT[COUNT], COUNT)),
    "better-version-last": Case(lambda d: d.write(COUNT, WRONG[COUNT]).add(RIGHT[COUNT], "why"),
                                scores=(2, 1, 4), doubt="one earns 1, one 4"),
    "experiment-before-test": Case(lambda d: d.add(WRONG[COUNT], COUNT), scores=(2, 1, 4),
                                   doubt="one earns 1, one 4"),
    "experiment-last": Case(lambda d: d.add(WRONG[COUNT], "why")),
    # Deleted, edited, moved and retyped
    "test-deleted": Case(lambda d: d.delete("count_words-check"), MISSING + "count_words-check"),
    "setup-deleted": Case(lambda d: d.delete("setup"), MISSING + "setup"),
    "only-answers-kept": Case(
        lambda d: d.set(cells=[d[name] for name in (*RIGHT, "why")]),
        MISSING + "setup, split_words-check, show, count_words-check, longest_word-check, progress",
    ),
    "answer-deleted": Case(lambda d: d.delete(COUNT),
                           "found no answer cell, and took it as blank: count_words", (2, 0, 4)),
    "test-edited": Case(lambda d: d.write("count_words-check", "pass").write(COUNT, WRONG[COUNT]),
                        CHANGED + "count_words-check", (2, 1, 4)),
    "test-to-markdown": Case(lambda d: d.retype("count_words-check", "markdown"),
                             CHANGED + "count_words-check"),
    "prompt-reworded": Case(lambda d: d.write("why-text", "What is lost?"), written="Word order."),
    "reversed": Case(lambda d: d.set(cells=d.cells[::-1]), REORDERED, written="Word order."),
    "answer-below-test": Case(lambda d: d.move(COUNT, "progress"), REORDERED),
    "answer-to-markdown": Case(lambda d: d.retype(COUNT, "markdown"), RETYPED + COUNT),
    "answer-to-raw": Case(lambda d: d.retype(COUNT, "raw"), RETYPED + COUNT),
    "answer-fenced-in-prose": Case(
        lambda d: d.retype(COUNT, "markdown").write(COUNT, f"Mine:\n```py\n{RIGHT[COUNT]}\n```"),
        RETYPED + COUNT,
    ),
    "answer-loose-in-prose": Case(
        lambda d: d.retype(COUNT, "markdown").prepend(COUNT, "Here is my answer:"),
        RETYPED + COUNT, (2, 0, 4), doubt="its code is in a text cell",
    ),
    "answer-loose-in-added-prose": Case(
        lambda d: d.write(COUNT, STUB).add(f"Here it is:\n{RIGHT[COUNT]}", COUNT, "markdown"),
        scores=(2, 0, 4), doubt="its code is in a text cell",
    ),
    "written-to-code": Case(lambda d: d.retype("why", "code"), RETYPED + "why",
                            written="Word order."),
    # Answers in other cells
    "answer-in-new-cell": Case(lambda d: d.write(COUNT, STUB).add(RIGHT[COUNT], COUNT),
                               ELSEWHERE + COUNT),
    "answer-above-stub": Case(lambda d: d.write(COUNT, STUB).add(RIGHT[COUNT], "count_words-text"),
                              ELSEWHERE + COUNT),
    "answer-indented": Case(
        lambda d: d.write(COUNT, STUB).add(INDENTED, COUNT),
        ELSEWHERE + COUNT,
    ),
    "answer-under-an-if-last": Case(
        lambda d: d.write(COUNT, STUB).add("if 1:\n" + INDENTED, "why"),
        scores=(2, 0, 4), doubt="one earns 0, one 4",
    ),
    "answer-over-test": Case(
        lambda d: d.write(COUNT, STUB).write("count_words-check", RIGHT[COUNT]),
        [ELSEWHERE + COUNT, CHANGED + "count_words-check"],
    ),
    "answer-in-test": Case(
        lambda d: d.write(COUNT, STUB).prepend("count_words-check", RIGHT[COUNT]),
        [ELSEWHERE + COUNT, SEPARATED + "count_words-check"],
    ),
    "answer-in-prompt": Case(
        lambda d: d.write(COUNT, STUB).append("count_words-text", RIGHT[COUNT]),
        [ELSEWHERE + COUNT, RETYPED + COUNT, SEPARATED + "count_words-text"],
    ),
    "answers-in-each-others-cells": Case(
        lambda d: d.write(COUNT, RIGHT[LONGEST]).write(LONGEST, RIGHT[COUNT]),
        ELSEWHERE + "count_words, longest_word",
    ),
    "grade-ids-swapped": Case(lambda d: d.swap_ids(COUNT, LONGEST),
                              [ELSEWHERE + "count_words, longest_word", NO_METADATA]),
    "ids-of-answer-and-test-swapped": Case(lambda d: d.swap_ids(COUNT, "count_words-check"),
                                           [ELSEWHERE + COUNT, NO_METADATA]),
    "written-in-new-cell": Case(lambda d: d.write("why", BLANK).add("Order.", "why", "markdown"),
                                ELSEWHERE + "why", written="Order."),
    "written-as-comment": Case(lambda d: d.write("why", BLANK).add("# The order.", "why"),
                               [ELSEWHERE + "why", RETYPED + "why"], written="# The order."),
    "written-in-prompt": Case(lambda d: d.write("why", BLANK).append("why-text", "Order."),
                              [ELSEWHERE + "why", SEPARATED + "why-text"], written="Order."),
    "written-over-prompt": Case(lambda d: d.write("why", BLANK).write("why-text", "The order."),
                                "kept what was added to a locked cell: why-text",
                                doubt=BLANK_IN_DOUBT),
    "written-far-away": Case(lambda d: d.write("why", BLANK).add("Order.", "setup", "markdown"),
                             doubt=BLANK_IN_DOUBT),
    "written-blank-name-on-top": Case(lambda d: d.write("why", BLANK).add("ID 7", kind="markdown"),
                                      says="why: not attempted"),
    # Merged and split
    "merged-with-test": Case(lambda d: d.merge(COUNT, "count_words-check", into=COUNT),
                             SEPARATED + "count_words-check"),
    "merged-with-prompt": Case(
        lambda d: d.merge("count_words-text", COUNT, into="count_words-text"),
        [RETYPED + COUNT, SEPARATED + "count_words-text", NO_METADATA],
    ),
    "merged-with-prompt-as-code": Case(
        lambda d: d.merge("why-text", "why", "progress", into="progress"),
        [RETYPED + "why", SEPARATED + "why-text, progress", NO_METADATA], written="Word order.",
    ),
    "two-answers-merged": Case(lambda d: d.merge(SPLIT, COUNT, into=SPLIT), ELSEWHERE + COUNT),
    "merged-and-one-broken": Case(
        lambda d: d.write(SPLIT, "def split_words(text)\n    pass").merge(SPLIT, COUNT, into=SPLIT),
        ELSEWHERE + COUNT, (0, 4, 4), says="SyntaxError",
    ),
    "split-in-the-function": Case(
        lambda d: d.copy(COUNT, RIGHT[COUNT].rpartition("\n")[2])
        .write(COUNT, RIGHT[COUNT].rpartition("\n")[0]),
        "joined the halves of a cell that had been split",
    ),
    "split-above-the-function": Case(
        lambda d: d.write(LONGEST, DECORATED).copy(LONGEST, "helper = lambda f: f", before=True),
        "found an answer cell more than once: longest_word",
    ),
    # Helpers, and names from cells that only show something
    "helper-above": Case(lambda d: d.write(LONGEST, WITH_HELPER).add("size = len", "setup")),
    "helper-last": Case(lambda d: d.write(LONGEST, WITH_HELPER).add("size = len", "progress")),
    "helper-in-setup": Case(lambda d: d.write(LONGEST, WITH_HELPER).append("setup", "size = len"),
                            SEPARATED + "setup"),
    "helper-inside-setup": Case(
        lambda d: d.write(LONGEST, WITH_HELPER)
        .write("setup", d["setup"]["source"].replace("\n\n", "\nsize = len\n", 1)),
        [CHANGED + "setup", "kept what was added to a locked cell: setup"],
    ),
    "helper-in-failing-cell": Case(
        lambda d: d.write(LONGEST, WITH_HELPER).add("1 / 0\nsize = len", "setup")
    ),
    "helper-and-answer-last": Case(
        lambda d: d.write(LONGEST, DECORATED).move(LONGEST, "progress")
        .add("from functools import wraps\nhelper = wraps(len)", "progress"),
        REORDERED,
    ),
    "helper-module": Case(
        lambda d: {FILE: d.write(LONGEST, f"from mine import size\n{WITH_HELPER}"),
                   "mine.py": "size = len"}
    ),
    "uses-shown-variable": Case(lambda d: d.write(LONGEST, WITH_SAMPLE)),
    "updates-shown-variable": Case(lambda d: d.prepend(LONGEST, "sample += '!'")),
    "rebinds-shown-variable": Case(lambda d: d.prepend(LONGEST, "sample = str(\n    sample\n)")),
    "evaluates-shown-variable": Case(lambda d: d.prepend(LONGEST, "eval('sample')")),
    "builtin-shadowed-later": Case(lambda d: d.add("sorted = len = 3", "why")),
    "function-shadowed-later": Case(lambda d: d.add("count_words = count_words('a')", "why")),
    "reset-last": Case(lambda d: d.add("%reset -f", "progress")),
    # Metadata and editors
    "one-cell-stripped": Case(lambda d: (d[COUNT].update(metadata={}), d)[1], NO_METADATA),
    "metadata-gone": Case(lambda d: d.each(lambda c: c.pop("metadata")), NO_METADATA),
    "metadata-and-ids-gone": Case(lambda d: d.strip(), NO_METADATA, written="Word order."),
    "metadata-of-wrong-types": Case(
        lambda d: d.each(lambda c: c.update(metadata={"nbgrader": [1]}, outputs=7)), NO_METADATA
    ),
    "junk-among-cells": Case(lambda d: d.set(cells=[None, 3, {}, {"source": 5}, *d.cells])),
    "schema-1": Case(nbgrader(schema_version=1)),
    "points-edited": Case(lambda d: nbgrader(points=100)(d).write(COUNT, WRONG[COUNT]),
                          scores=(2, 1, 4)),
    "skip-tags": Case(
        lambda d: d.write(COUNT, WRONG[COUNT]).each(
            lambda c: c["metadata"].update(tags=["skip-execution", "nbval-skip", "display-only"])
        ),
        scores=(2, 1, 4),
    ),
    "unknown-kernel": Case(lambda d: d.set(metadata={"kernelspec": {"name": "conda-env-nlp"}})),
    "colab": Case(colab, written="Word order."),
    "colab-without-metadata": Case(lambda d: colab(d.each(lambda c: c.update(metadata={}))),
                                   NO_METADATA),
    "vs-code": Case(lambda d: json.dumps(d.set(metadata={}).notebook, sort_keys=True, indent=2)),
    "crlf-in-cells": Case(
        lambda d: d.each(lambda c: c.update(source=c["source"].replace("\n", "\r\n")))
    ),
    "spaces-after-lines": Case(
        lambda d: d.each(lambda c: c.update(source=c["source"] + " \n")), written="Word order. \n"
    ),
    # Noise
    "warnings": Case(in_function("import warnings; warnings.warn('careful')")),
    "stderr": Case(in_function("import sys; print('oh', file=sys.stderr)")),
    "debug-prints": Case(in_function("print(text); display(text)")),
    "raw-descriptors": Case(in_function("import os; os.write(1, b'x'); os.write(2, b'x')")),
    "progress-bar": Case(noisy("import sys\nfor n in range(999): sys.stderr.write(f'\\r{n}')")),
    "prints-200-megabytes": Case(noisy("for _ in range(200): print('x' * 10**6)")),
    "function-prints-much": Case(in_function("for _ in range(30): print('x' * 10**6)")),
    "bytes-to-stdout": Case(noisy("import sys\nsys.stdout.write(b'x')")),
    "stdout-closed": Case(noisy("import sys\nsys.stdout.close()\nsys.stdout = None")),
    "input": Case(noisy("name = input('Who? ')")),
    "input-for-ever": Case(noisy("while input() != 'quit': pass")),
    "breakpoint": Case(noisy("breakpoint()")),
    "pip-install": Case(noisy("!pip install nltk"), INSTALLS),
    "pip-install-in-answer": Case(lambda d: d.prepend(COUNT, "%pip install -q nltk"), INSTALLS),
    "line-magics": Case(lambda d: d.prepend(COUNT, "%time x = 1\nfiles = !echo a\n!echo b\nlen?")),
    "another-plot-window": Case(lambda d: d.prepend(COUNT, "%matplotlib widget")),
    "cell-magic": Case(lambda d: d.prepend(COUNT, "%%time")),
    "captured": Case(lambda d: d.prepend(COUNT, "%%capture")),
    "autoreload": Case(noisy("%load_ext autoreload\n%autoreload 2")),
    "top-level-await": Case(lambda d: d.prepend(COUNT, "import asyncio\nawait asyncio.sleep(0)")),
    "unknown-magic": Case(lambda d: d.prepend(COUNT, "%tensorflow_version 2.x"),
                          EXCUSED.format("UsageError")),
    "colab-drive": Case(lambda d: d.prepend(COUNT, "from google.colab import drive"),
                        EXCUSED.format("ModuleNotFoundError")),
    "file-on-their-laptop": Case(lambda d: d.prepend(COUNT, "text = open('my notes.txt').read()"),
                                 EXCUSED.format("FileNotFoundError")),
    "number-asked-for": Case(lambda d: d.prepend(COUNT, "n = int(input())"),
                             EXCUSED.format("ValueError")),
    "library-that-we-lack": Case(
        lambda d: in_function("fancy_nlp.load()")(d).add("import fancy_nlp", "setup"),
        scores=(2, 0, 4), doubt="it imports fancy_nlp, which is not installed here",
    ),
    # Surroundings
    "own-numpy": Case(lambda d: {FILE: d.prepend(COUNT, "import numpy, csv\nnumpy.sum, csv.reader"),
                                 "numpy.py": "raise SystemExit", "csv.py": "raise SystemExit"}),
    "edited-data-file": Case(
        lambda d: {FILE: d.prepend(COUNT, "assert 'the' in open('stop_words.txt').read()"),
                   "stop_words.txt": "mine"},
        "used the course's stop_words.txt, not the changed copy",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(new_course):
    return grade_class(new_course(), CASES)


@each_case(CASES)
def test_the_result_is_fair(graded, student):
    assert_fair(graded, student, CASES[student])


def test_every_graded_notebook_is_valid_and_small(graded):
    import nbformat

    for student in CASES:
        file = graded_file(graded[0], student)
        nbformat.validate(json.loads(file.read_bytes()))
        assert file.stat().st_size < 50_000
