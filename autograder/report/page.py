"""Fills in a template to make a page that stands alone."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.course import Course
from autograder.record.gradebook import query
from autograder.storage import write_whole

_TEMPLATES = Path(__file__).parent / "templates"


def number(value: float) -> str:
    return f"{round(value, 2):z,.10g}"


def percent(share: float) -> str:
    """Never 0% of some, or 100% of nearly all."""
    rounded = round(100 * share)
    return f"{min(max(rounded, 1), 99) if 1e-9 < share < 1 - 1e-9 else rounded}%"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def ticked(text: str) -> Markup:
    """`text`, escaped, with what is between backticks set as code."""
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        return escape(text)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(p) if n % 2 else p for n, p in enumerate(pieces))


_environment = Environment(
    loader=FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_environment.filters |= {f.__name__: f for f in (number, percent, counted, ticked)}


@cache
def _style(kind: str) -> dict[str, str]:
    style = "".join((_TEMPLATES / f"{name}.css").read_text("utf-8") for name in ("page", kind))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return {"style": Markup(style), "style_digest": digest}


def write_page(file: Path, kind: str, **content: Any) -> Path:
    page = _environment.get_template(f"{kind}.html").render(_style(kind) | content)
    # A student's text can hold half a character, which UTF-8 can't.
    write_whole(file, page.encode("utf-8", "replace"))
    return file


def read_names(course: Course) -> dict[str, str]:
    """Students' names by id, where the gradebook has them."""
    rows = query(course, "SELECT id, first_name, last_name FROM student")
    return {id: " ".join(filter(None, name)) for id, *name in rows if any(name)}
