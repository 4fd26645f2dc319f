import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.repair.clean import clean_markdown
from autograder.report.markup import LONGEST_FORMULA, LONGEST_TEXT, markdown, python

SOURCES = sorted((Path(__file__).parents[2] / "source").glob("*/*.ipynb"))


def parsed(html):
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("cleaned", [str, clean_markdown], ids=["as typed", "cleaned"])
@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"So $a_1 * b_2 * c$ and $ x $.", ["a1∗b2∗c", "x"]),
        ("$$\n\\frac{N}{2}\n$$", ["N2"]),
        (r"If $a<b$, see [this](https://example.org).", ["a<b"]),
        (r"<b>A</b> $$\begin{matrix}1&2\\3&4\end{matrix}$$", ["1234"]),
        (r"\begin{align*}a&=b\end{align*}", ["a=b"]),
        ("| length |\n|---|\n| $|v|$ |", ["|v|"]),
        (r"$\#(w) \iff c$", ["#(w)⟺c"]),
        ("It costs $5 or $6.", []),
        (r"From \$x to y\$", []),
        ("`^a$` and `^b$`", []),
        ("```\n$x$\n```", []),
        ("Code:\n\n    $x$", []),
    ],
)
def test_formulas_are_found_where_a_reader_expects_them(text, formulas, cleaned):
    page = parsed(markdown(cleaned(text)))
    assert [math.text for math in page("math")] == formulas
    assert ("$" in page.text) == (not formulas)


@pytest.mark.parametrize("latex", [r"\nosuch{<b>}", "{" * 50, "x" * (LONGEST_FORMULA + 1)])
def test_a_formula_that_cannot_be_set_is_shown_as_typed(latex):
    assert parsed(markdown(f"${latex}$")).text.strip() == f"${latex}$"


def test_macros_with_arguments_are_not_expanded_as_they_can_grow_without_end():
    doubling = r"$\newcommand{\twice}[1]{#1#1}\twice{\twice{x}}$"
    assert parsed(markdown(doubling)).text.strip() == doubling


def test_a_very_long_cell_is_shown_as_typed():
    text = "<b>*" * LONGEST_TEXT
    assert parsed(markdown(text)).text == parsed(python(text)).text == text


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_every_formula_in_the_labs_is_set(source):
    cells = json.loads(source.read_bytes())["cells"]
    prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    page = parsed("".join(map(markdown, prose)))
    for element in page(["code", "math"]):
        element.extract()
    assert page("h1")
    assert [text for text in page.strings if text.count("$") > 1 and "\\" in text] == []


MATHS_LAYOUT = {"display", "form", "lspace", "rspace", "stretchy"}
PIECES = [
    *("$", "$$", "`", "```\n", "\n\n", '"', ">", "}", " x ", "\\text{", "\\color{red}", "\\label{"),
    *("<script>a()</script>", "<img src=x onerror=a()>", '<img alt="', "<a href=", "<code>"),
    *("[a](javascript:a())", "![a](http://127.0.0.1/a)", "<style>", "<svg>", "<math>", "<div>"),
    *(
        "</section>",
        '<p class="total" style="top:0" id="a">',
        "&lt;script&gt;",
        "&#xe000;0&#xe001;",
    ),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_can_run_fetch_or_restyle_anything(text):
    for element in parsed(markdown(text))(True):
        assert element.name not in ("script", "style", "svg", "section")
        assert set(element.attrs) <= {"alt", "class", "rel"} | MATHS_LAYOUT
        assert element.get("class", ["formula"]) == ["formula"]
    code = parsed(python(text))
    assert {element.name for element in code(True)} <= {"span"}
    assert code.text.split() == text.split()
