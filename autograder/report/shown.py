"""What a student is shown of a graded notebook, and of the reasons for a mark."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from autograder import cells
from autograder.record.result import CellResult
from autograder.repair.clean import Output, OutputCleaner, text_of
from autograder.report import markup

_MARK_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME(?s:.*?)(?:END MARK SCHEME.*|\Z)", re.MULTILINE)
_ATTACHED = re.compile(r'<img ((?:alt="[^"<>]*" )?)src="attachment:([^"<>]*)"')
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# All that a saved notebook keeps of a widget is its repr.
_WIDGET = re.compile(r"(interactive|[HV]?Box|GridBox|Tab|Accordion|Output)\((children=|layout=|\))")
_EVIDENCE = re.compile(r"^(For|expected|you gave) {2,}", re.MULTILINE)


@dataclass
class Block:
    """A piece of a page. The template has a layout for each kind."""

    kind: str
    content: Any
    alt: str = ""


@dataclass
class ShownCell:
    grade_id: str
    is_answer: bool
    is_code: bool
    body: Markup
    outputs: list[Block]
    as_submitted: bool
    withheld: bool


def shown_cells(notebook: cells.Notebook, room: int) -> list[ShownCell]:
    """Cleaned again, since plain nbgrader also writes to autograded/."""
    cleaner = OutputCleaner(room)
    return [_shown(cell, cleaner) for cell in notebook["cells"]]


def _ours(cell: cells.Cell, name: str) -> bool:
    return bool(cell["metadata"].get("wordlabs", {}).get(name))


def _shown(cell: cells.Cell, cleaner: OutputCleaner) -> ShownCell:
    source, is_code = text_of(cell["source"]), cell["cell_type"] == "code"
    if cells.grade_id(cell) and not cells.is_answer(cell):
        source = _MARK_SCHEME.sub("", cells.without_hidden_tests(source))
    if is_code:
        body = markup.python(source) if source.strip() else Markup()
    elif cell["cell_type"] == "markdown":
        body = _with_pictures(markup.markdown(source), cleaner.attachments(cell.get("attachments")))
    else:
        body = Markup("<pre>{}</pre>").format(source)
    # A test's traceback would quote its hidden part. The mark's explanation stands in for it.
    stored = [] if cells.is_test(cell) else cell.get("outputs", [])
    withheld = bool(stored) and _ours(cell, "withheld")
    as_submitted = bool(stored) and _ours(cell, "as_submitted")
    # Saved outputs come after a line that tells the marker so.
    kept = [] if withheld else stored[1:] if as_submitted else stored
    outputs = [_output(output) for output in cleaner.outputs(kept)]
    return ShownCell(
        cells.grade_id(cell),
        cells.is_answer(cell),
        is_code,
        body,
        outputs,
        as_submitted,
        withheld,
    )


def _address(data: dict[str, str]) -> str:
    kinds = (kind for kind in data if kind.startswith("image/"))
    return next((f"data:{kind};base64,{data[kind]}" for kind in kinds), "")


def _with_pictures(body: Markup, attachments: dict[str, dict[str, str]]) -> Markup:
    # Each is put in once, or a short cell could ask for a page of any size.
    def inline(found: re.Match[str]) -> str:
        return f'<img {found[1]}src="{_address(attachments.pop(unquote(found[2]), {}))}"'

    return Markup(_ATTACHED.sub(inline, body))


def _output(output: Output) -> Block:
    if output["output_type"] == "stream":
        return Block(output["name"], _COLOURS.sub("", output["text"]))
    if output["output_type"] == "error":
        said = "\n".join(output["traceback"]) or f"{output['ename']}: {output['evalue']}"
        return Block("stderr", said)
    data = output["data"]
    text = data.get("text/plain", "")
    if address := _address(data):
        return Block("image", address, alt=text)
    if data.get("text/html", "").strip():
        return Block("html", Markup(data["text/html"]))
    return Block("widget" if _WIDGET.match(text) else "stdout", text)


def reasons(result: CellResult) -> list[Block]:
    """An explanation, which is laid out for a terminal, as parts that fit any screen."""
    headline, _, rest = result.explanation.partition("\n\n")
    if not headline.startswith(f"{result.title}: ") or "\n" in headline:
        blocks = [_reason(result.explanation)] if result.explanation.strip() else []
    else:
        blocks = [Block("headline", headline.removeprefix(f"{result.title}: "))]
        blocks += [_reason(text) for text in textwrap.dedent(rest).split("\n\n") if text.strip()]
    if result.hint:
        # Wrapping may have broken a word at its hyphen.
        hint = "".join(result.hint.split())
        blocks = [b for b in blocks if "".join(str(b.content).split()) != hint]
        blocks.append(Block("hint", result.hint))
    return blocks


def _reason(text: str) -> Block:
    lines = text.splitlines()
    if all(line.startswith(("✓ ", "✗ ")) for line in lines):
        return Block("parts", [(line[0] == "✓", line[2:]) for line in lines])
    before, *rows = _EVIDENCE.split(text)
    if rows and not before:
        values = (value.rstrip().replace("\n" + " " * 12, "\n") for value in rows[1::2])
        return Block("evidence", list(zip(rows[::2], values, strict=True)))
    return Block("fixed" if "  " in text else "sentence", text)
