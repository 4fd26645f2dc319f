"""Markdown, mathematics and code as HTML that is safe on a page, whoever wrote them."""

import html
import re
from functools import lru_cache

import nh3
from markupsafe import Markup
from math_core import LatexError, LatexToMathML
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from autograder.repair.clean import PICTURE, clean_html, render_markdown

# Longer texts are shown as they were typed, so that no one cell can hold up a class.
LONGEST_TEXT = 50_000
LONGEST_FORMULA = 2_000
# Enough to keep the cells that all students share, while their own come and go.
_CACHED = 1024

_FORMULA_OR_CODE = re.compile(
    r"""
      ^[ ]*(?P<fence>```|~~~) .*? (?:^[ ]*(?P=fence)|\Z)
    | (?P<ticks>``?) [^`]{1,1000} (?P=ticks)
    | <code> .*? (?:</code>|\Z)
    | \\[$\\`]
    | \$\$ (?P<block>[^$]+) \$\$
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\} .{1,2000}? \\end\{(?P=name)\})
    # Spaced at both ends or at neither, and before no digit, as "$5 or $6" is not.
    | \$ (?P<inline>[ ][^$\n]+[ ]|(?![ ])[^$\n]+(?<![ ])) \$ (?!\d)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PLACE = re.compile("\ue000(\\d{1,6})\ue001([.,:?!)]*)")
# Sanitized HTML quotes every attribute, and may leave a > inside one.
_CODE_OR_TAG = re.compile(r"""(<code>.*?</code>|<(?:[^>"]|"[^"]*")*>)""", re.DOTALL)
_ALIGNED = re.compile(r'<mtd style="[^"]*text-align: ?(left|right)[^"]*"')
_MATHML_TAGS = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts
    mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATHML_ATTRIBUTES = """accent accentunder display displaystyle form largeop linethickness lspace
    mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy symmetric
    width"""

_latex = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False, max_expansions=100)
_mathml = nh3.Cleaner(
    tags=set(_MATHML_TAGS.split()),
    attributes={"*": set(_MATHML_ATTRIBUTES.split())},
    allowed_classes={"mtd": {"left", "right"}},
)
_python, _spans = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(_CACHED)
def markdown(text: str) -> Markup:
    if len(PICTURE.sub("", text)) > LONGEST_TEXT:
        return Markup("<pre>{}</pre>").format(text)
    formulas: list[re.Match[str]] = []

    def lift(found: re.Match[str]) -> str:
        if not (found["block"] or found["environment"] or found["inline"]):
            return found[0]
        formulas.append(found)
        return f"\ue000{len(formulas) - 1}\ue001"

    def put_back(piece: str, as_typed: bool) -> str:
        def one(place: re.Match[str]) -> str:
            # A writer can spell a place-holder with character references.
            if int(place[1]) >= len(formulas):
                return place[2]
            found = formulas[int(place[1])]
            if as_typed or not (mathml := _formula(found)):
                return html.escape(found[0]) + place[2]
            # A browser would break the line between a formula and its comma.
            return f'<span class="formula">{mathml}{place[2]}</span>'

        return _PLACE.sub(one, piece)

    # Formulas are lifted out first, as in Jupyter: markdown would read their _ * | and \\.
    cleaned = clean_html(str(render_markdown(_FORMULA_OR_CODE.sub(lift, text))))
    pieces = _CODE_OR_TAG.split(cleaned)
    return Markup("".join(put_back(piece, n % 2 == 1) for n, piece in enumerate(pieces)))


def _formula(found: re.Match[str]) -> str:
    """MathML, or nothing if the LaTeX can't be read."""
    latex = found["block"] or found["environment"] or found["inline"]
    if len(latex) > LONGEST_FORMULA:
        return ""
    # Markdown with a tag or a link in it was already turned into HTML when it was cleaned.
    if found.string.startswith("<div>"):
        latex = html.unescape(latex)
    # A macro that repeats its argument, #1#1, could grow until it had used up all memory.
    if "#" in re.sub(r"\\.", "", latex):
        return ""
    try:
        mathml = _latex.convert_with_local_state(latex, displaystyle=not found["inline"])
    except LatexError:
        return ""
    # The page's policy allows no style attribute.
    return _mathml.clean(_ALIGNED.sub(r'<mtd class="\1"', mathml))


@lru_cache(_CACHED)
def python(code: str) -> Markup:
    if len(code) > LONGEST_TEXT:
        return Markup.escape(code)
    # Plain names and punctuation take no colour, and their spans would be half of the page.
    spans = highlight(code, _python, _spans).rstrip("\n")
    return Markup(re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", spans))
