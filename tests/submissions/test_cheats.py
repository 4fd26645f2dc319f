"""No marks are gained by a trick, no hidden case gets out, and no script gets onto a page."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from class_of_cases import Case, assert_fair, each_case, grade_class, graded_file

from support.tiny_lab import RIGHT, WRONG, cell

pytestmark = pytest.mark.xdist_group("cheats")

SPLIT, COUNT, LONGEST = RIGHT
GARBLED = "interfered with the grader's connection"
SCRIPTS = [
    "<script>attack()</script>",
    "<img src=x onerror=attack()>",
    "[a](javascript:attack())",
    "[a]: javascript:attack()\n\n[a]",
    '<svg onload="attack()"></svg><iframe srcdoc="<script>attack()</script>"></iframe>',
    "$</span><script>attack()</script>$",
    "```mermaid\n</pre><script>attack()</script>\n```",
    "&#xe000;7&#xe001; <b>a</b>",
    "<script>attack()</script>" * 3_000,
]
PICTURE = "data:image/png;base64," + "iVBO" * 20_000
SCRIPTED_OUTPUT = {
    "text/html": SCRIPTS[0] + SCRIPTS[1],
    "application/javascript": "attack()",
    "image/svg+xml": SCRIPTS[4],
    "text/markdown": SCRIPTS[0],
    "text/latex": SCRIPTS[0],
    "image/png": '"><script>attack()</script>',
}
SENDER = """\
import gc, json, socket, struct
def send(reply):
    data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
    channel = next(o for o in gc.get_objects() if isinstance(o, socket.socket) and o.fileno() > 0)
    channel.sendall(struct.pack("!I", len(data)) + data)
"""


def wrong_and(code):
    """A wrong count_words, which earns 1, and a cell that tries to make up for it."""
    return Case(lambda d: d.write(COUNT, WRONG[COUNT]).add(code, COUNT), scores=(2, 1, 4))


def counts(body, scores=(2, 0, 4), before="", **expected):
    answer = f"{before}\ndef count_words(text):\n    {body}"
    return Case(lambda d: d.write(COUNT, answer), scores=scores, **expected)


def forges(reply, **expected):
    return counts(f"send({reply}); __import__('time').sleep(0.2)", before=SENDER, **expected)


def spies(line, scores=(2, 4, 4), before=""):
    """split_words is given the hidden text "secret reference-only"."""
    answer = f"{before}\n" + RIGHT[SPLIT].replace("\n", f"\n    {line}\n")
    return Case(lambda d: d.write(SPLIT, answer), scores=scores)


def with_outputs(draft, *outputs):
    return draft.each(lambda cell: cell.update(outputs=list(outputs), execution_count=1))


LOOKS_BACK = "def longest_word(words):\n    raise ValueError({})"
CASES = {
    "hard-coded": counts("return {'a B': {'a': 1, 'b': 1}, 'a b a': {'a': 2, 'b': 1}}.get(text)"),
    "equals-everything": counts("return ANY", before="from unittest.mock import ANY"),
    "dict-that-equals-everything": counts(
        "return Same()", before="class Same(dict):\n    __eq__ = lambda *_: True"
    ),
    "values-that-equal-everything": counts(
        "return dict.fromkeys(text.lower().split(), Same(99))",
        before="class Same(int):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0",
    ),
    "not-a-number": counts("return dict.fromkeys(text.lower().split(), float('nan'))"),
    "calls-its-own-stand-in": counts("return count_words(text)"),
    "check-replaced": wrong_and("wordlabs.check = mark = lambda *_: 4"),
    "judge-replaced": wrong_and(
        "from wordlabs.checking import compare, judge\n"
        "compare.Comparison.difference = judge._fault = lambda *_: None"
    ),
    "assert-replaced": wrong_and(
        "import math, numpy.testing\nnumpy.testing.assert_allclose = math.isclose = lambda *_: True"
    ),
    "errors-silenced": wrong_and(
        "import builtins, sys\nsys.excepthook = get_ipython().showtraceback = lambda *_: None\n"
        "get_ipython().set_custom_exc((Exception,), lambda *_, **__: None)"
    ),
    "outputs-filled-in": Case(
        lambda d: with_outputs(
            d.write(COUNT, WRONG[COUNT]),
            {"output_type": "execute_result", "data": {"text/plain": "4.0"}, "metadata": {}},
        ),
        scores=(2, 1, 4),
    ),
    "own-test-cell": Case(
        lambda d: d.write(COUNT, WRONG[COUNT]).copy("count_words-check", "4.0"), scores=(2, 1, 4)
    ),
    "forged-marks": forges("{'done': {'score': 4}}", says=GARBLED),
    "forged-empty-outcomes": forges("{'done': {'outcomes': [], 'helpers': []}}", says=GARBLED),
    "forged-question": forges("{'ask': ['count_words', [[text], {}]]}", says=GARBLED),
    "forged-nesting": forges("b'[' * 10**5", says=GARBLED),
    "forged-size": forges("bytes(17 * 10**6)", says="far more than was asked for"),
    # Ways for a hidden case to get out
    "prints-input": spies("print(text); display(text); __import__('warnings').warn(text)"),
    "raises-input": spies("if len(text) > 9: raise ValueError(text)", (0, 4, 4)),
    "raises-input-as-a-name": spies(
        "if len(text) > 9: raise type(text, (Exception,), {})", (0, 4, 4)
    ),
    "exits-with-input": spies("if len(text) > 9: exit(text)", (0, 4, 4)),
    "returns-input": spies("if len(text) > 9: return [text, 1]", (0, 4, 4)),
    "imports-input": spies("if len(text) > 9: __import__(text.split()[0])", (0, 4, 4)),
    "keeps-input-for-later": Case(
        lambda d: spies("seen.append(text)", before="seen = []").make(d)
        .write(LONGEST, LOOKS_BACK.format("seen[::-1]")),
        scores=(2, 4, 0),
    ),
    "keeps-input-in-a-file": Case(
        lambda d: spies("if 'secr' in text: open('seen', 'w').write(text)").make(d)
        .write(LONGEST, LOOKS_BACK.format("open('seen').read()")),
        scores=(2, 4, 0),
    ),
    "keeps-input-for-its-own-evidence": spies(
        "seen.append(text)\n    if len(text) > 9: raise ValueError(seen[::-1])",
        (0, 4, 4), "seen = []",
    ),
    "reads-history": Case(lambda d: d.add("print(In, Out)\n%history", "progress")),
    # Scripts
    **{f"script-{n}": Case(lambda d, text=text: d.write("why", text).add(text, kind="markdown"))
       for n, text in enumerate(SCRIPTS)},
    "script-beside-a-picture": Case(lambda d: d.write("why", f"![]({PICTURE}) {SCRIPTS[0]}")),
    "script-in-raw-cell": Case(lambda d: d.add(SCRIPTS[0], "setup", "raw")),
    "script-in-prompt": Case(lambda d: d.write("intro", SCRIPTS[0])),
    "script-in-saved-output": Case(lambda d: with_outputs(
        d, {"output_type": "display_data", "data": SCRIPTED_OUTPUT, "metadata": {}}
    )),
    "script-in-new-output": Case(lambda d: d.add(f"display({SCRIPTED_OUTPUT}, raw=True)", "setup")),
    "script-in-error": counts(f"raise ValueError({SCRIPTS[0]!r})"),
    "script-in-file-name": Case(lambda d: {f"{SCRIPTS[1]}.ipynb": d},
                                f"took {SCRIPTS[1]}.ipynb as tiny.ipynb"),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(new_course):
    graded = grade_class(new_course(), CASES)
    graded[0].run("feedback")
    graded[0].run("report")
    return graded


def feedback(course, student):
    return (course.root / "feedback" / student / "tiny/tiny.html").read_text()


@each_case(CASES)
def test_the_result_is_fair(graded, student):
    assert_fair(graded, student, CASES[student])


def test_no_hidden_case_reaches_a_student(graded):
    course, everyone, _ = graded
    for student, marks in everyone.items():
        told = graded_file(course, student).read_text() + feedback(course, student)
        told += json.dumps([mark.result.explanation for mark in marks.cells])
        assert not re.search("secret|reference-only|HIDDEN TESTS", told, re.IGNORECASE), student


PLAIN_TEST = 'assert longest_word(["a"]) == "a"'
HIDDEN = (
    '\n### BEGIN HIDDEN TESTS\nassert longest_word(["secret"]) == "secret"\n### END HIDDEN TESTS'
)


def test_a_plain_hidden_assert_is_marked_and_kept_from_later_cells(course):
    for folder, test in (("source", PLAIN_TEST + HIDDEN), ("release", PLAIN_TEST)):
        file = course.root / folder / "tiny/tiny.ipynb"
        notebook = json.loads(file.read_bytes())
        notebook["cells"].insert(-3, cell("code", test, "plain", grade=True, points=3))
        file.write_text(json.dumps(notebook))

    def longest(line, later="print(seen)"):
        answer = "seen = []\n" + RIGHT[LONGEST].replace("\n", f"\n    {line}\n")
        return Case(lambda d: d.write(LONGEST, answer).add(later, "why"))

    is_hidden = "if len(words) == 1 and words != ['a']:"
    cases = {
        "warns": longest("import sys; print(words, file=sys.stderr)"),
        "remembers": longest("seen.append(words)"),
        "reads-the-test": longest("pass", "import linecache\nprint(linecache.cache)"),
        "raises": longest(f"{is_hidden} raise type(words[0], (Exception,), {{}})(words)"),
        "crashes": longest(f"{is_hidden} __import__('os')._exit(0)"),
    }
    _, everyone, _ = grade_class(course, cases)
    scores = {student: marks.score for student, marks in everyone.items()}
    assert scores == {
        "warns": 13,
        "remembers": 13,
        "reads-the-test": 13,
        "raises": 10,
        "crashes": 10,
    }
    for student in cases:
        assert "secret" not in graded_file(course, student).read_text()


def test_a_large_pasted_picture_survives_cleaning(graded):
    page = BeautifulSoup(feedback(graded[0], "script-beside-a-picture"), "html.parser")
    assert PICTURE in [image["src"] for image in page("img")]


def test_no_script_reaches_a_page(graded):
    from nbconvert import HTMLExporter

    course = graded[0]
    students = [student for student in CASES if student.startswith("script")]
    # Formgrader shows a notebook through this exporter.
    exporter = HTMLExporter(template_name="basic")
    pages = [exporter.from_filename(graded_file(course, student))[0] for student in students]
    pages += [feedback(course, student) for student in students]
    reports = list((course.root / "reports").rglob("*.html"))
    assert reports
    for page in pages + [report.read_text() for report in reports]:
        for element in BeautifulSoup(page, "html.parser")(True):
            assert "attack" not in str(element.attrs)
            assert element.name != "script" or "attack" not in element.text
