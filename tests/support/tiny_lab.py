"""A lab of three small exercises, which builds and grades in a moment."""

import json
import shutil
from pathlib import Path

LAB = "tiny"
POINTS = {"split_words": 2, "count_words": 4, "longest_word": 4}
WRITTEN, WRITTEN_POINTS = "why", 5

SOLUTIONS = '''\
from collections import Counter


def split_words(text):
    """The words of `text`, in lower case."""
    ### BEGIN SOLUTION
    return [word.lower() for word in text.split() if word != "reference-only"]
    ### END SOLUTION


def count_words(text):
    """How often each of the words of `text` occurs."""
    ### BEGIN SOLUTION
    return dict(Counter(split_words(text)))
    ### END SOLUTION


def longest_word(words):
    """The first of the longest words. Raises an error if there are none."""
    ### BEGIN SOLUTION
    return max(words, key=len)
    ### END SOLUTION
'''

# The fixed hidden cases, which have no spare, hold the word "secret".
CHECKS = """\
from autograder.authoring import Part, call, check


def text(rng):
    return " ".join(f"w{rng.randrange(10**6)}" for _ in range(3))


@check()
def split_words(rng):
    return [
        Part("splits", [call("a b")], [call(f"a  {text(rng)}"), call("secret reference-only")]),
        Part("lowers", [call("A b")], [call(text(rng).upper())]),
    ]


@check()
def count_words(rng):
    return [
        Part("finds the words", [call("a B")], [call(text(rng)), call("Secret")]),
        Part("counts repeats", [call("a b a")], [call(f"{text(rng)} " * 3)], weight=3),
    ]


@check()
def longest_word(rng):
    return [
        Part("finds it", [call(["a", "bb"])], [call(["z", "secret", "yy"]), call([]).raises()]),
        Part("breaks ties", [call(["a", "b"])], [call([f"x{rng.randrange(10, 99)}", "zzz", "a"])]),
    ]
"""

RIGHT = {
    "split_words": (
        "def split_words(text):\n"
        "    return [w for w in text.lower().split() if not w.endswith('-only')]"
    ),
    "count_words": (
        "def count_words(text):\n"
        "    words = split_words(text)\n"
        "    return {word: words.count(word) for word in words}"
    ),
    "longest_word": "def longest_word(words):\n    return sorted(words, key=lambda w: -len(w))[0]",
}
# They earn 1 of 2, 1 of 4 and 2 of 4.
WRONG = {
    "split_words": RIGHT["split_words"].replace(".lower()", ""),
    "count_words": "def count_words(text):\n    return dict.fromkeys(split_words(text), 1)",
    "longest_word": "def longest_word(words):\n    return sorted(words, key=len)[-1]",
}
HINTS = {
    "split_words": "The capitals are still there.",
    "count_words": "A word may occur more than once.",
    "longest_word": "This is the last of the longest words.",
}


def cell(kind, source, grade_id=None, tags=(), **flags):
    made = {"cell_type": kind, "id": grade_id or "added", "metadata": {}, "source": source}
    if grade_id:
        blank = {"grade": False, "solution": False, "locked": not flags.get("solution")}
        made["metadata"]["nbgrader"] = blank | flags | {"grade_id": grade_id, "schema_version": 3}
    if tags:
        made["metadata"]["tags"] = list(tags)
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def exercise(name, points, module="tiny"):
    test = (
        f'wordlabs.check("{name}")\n### BEGIN HIDDEN TESTS\nfrom autograder.hidden import mark\n\n'
        f'mark("{module}.{name}")\n### END HIDDEN TESTS'
    )
    return [
        cell("markdown", f"## Write `{name}`", f"{name}-text"),
        cell("code", "", name, solution=True),
        cell("code", test, f"{name}-check", grade=True, points=points),
    ]


def notebook(lab=LAB):
    setup = f'from collections import Counter\n\nimport wordlabs\n\nwordlabs.start("{lab}")'
    show = 'sample = "To be or not to be"\nif wordlabs.ready("split_words"):\n'
    model = (
        "### BEGIN SOLUTION\nThe model answer is that order is lost.\n\n"
        "**Marking guide**: full marks for naming word order.\n### END SOLUTION"
    )
    cells = [
        cell("markdown", "# A tiny lab\n\nIt counts words: $n = \\sum_w c_w$.", "intro"),
        cell("code", setup, "setup"),
        *exercise("split_words", POINTS["split_words"]),
        cell("code", show + "    print(split_words(sample))", "show", ["display-only"]),
        *exercise("count_words", POINTS["count_words"]),
        *exercise("longest_word", POINTS["longest_word"]),
        cell("markdown", "What does counting words lose?", "why-text"),
        cell("markdown", model, WRITTEN, solution=True, grade=True, points=WRITTEN_POINTS),
        cell("code", "wordlabs.progress()", "progress", ["display-only"]),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def write_course(root):
    catalogue = "".join(
        f"[[{name}.right]]\nname = 'another way'\ncode = {json.dumps(RIGHT[name])}\n\n"
        f"[[{name}.mistake]]\nname = 'slip in {name}'\nhint = '{HINTS[name]}'\n"
        f"code = {json.dumps(WRONG[name])}\n\n"
        for name in POINTS
    )
    files = {
        "solutions/tiny.py": SOLUTIONS,
        "autograder/checks/tiny.py": CHECKS,
        "autograder/catalogue/tiny.toml": catalogue,
        f"source/{LAB}/{LAB}.ipynb": json.dumps(notebook()),
        f"source/{LAB}/stop_words.txt": "the\nand\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for config in Path(__file__).parents[2].glob("nbgrader_config.*"):
        shutil.copy(config, root)
