"""Makes a student's markdown and outputs safe to put on a page."""

import base64
import binascii
import html
import re
from dataclasses import dataclass
from typing import Any

import mistune
import nh3

Output = dict[str, Any]

MAX_TEXT = 20_000
MAX_OUTPUTS = 50
# Parsing HTML takes quadratic time on some input, so longer markup is not parsed.
_MAX_MARKUP = 50_000
_MAX_HTML = 100_000
# Colab puts a pasted picture into the text itself.
PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]++")
_IMAGES = ("image/png", "image/jpeg")
_ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}} | {
    tag: {"colspan", "rowspan"} for tag in ("td", "th")
}
_INLINE_IMAGE = re.compile(r"data:image/(png|jpeg|gif);base64,|attachment:")
_FIGURE = re.compile(r'<img src="data:image/png;base64,[A-Za-z0-9+/=]*+" alt="[^"<>]*+">')
_ESCAPES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_MARKUP = re.compile(r"<|\]\s*[(:]")
_MATHS = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
# Its output goes to clean_html, which judges addresses. Mistune would refuse "attachment:" too.
render_markdown = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),
    plugins=["table", "strikethrough"],
)


def clean_html(text: str) -> str:
    # The kit's figures are most of a notebook's size, and hold nothing to remove.
    if _FIGURE.fullmatch(text):
        return text
    return _CLEANER.clean(text)


def _allowed_value(tag: str, attribute: str, value: str) -> str | None:
    # A picture from elsewhere would make the marker's browser call an address of their choosing.
    if attribute == "src":
        return value if _INLINE_IMAGE.match(value) else None
    if attribute == "href":
        return value if value.startswith(("http://", "https://", "mailto:")) else None
    return value


_CLEANER = nh3.Cleaner(
    attributes=_ATTRIBUTES,
    attribute_filter=_allowed_value,
    url_schemes={"http", "https", "mailto", "data", "attachment"},
    url_relative="deny",
)


def clean_markdown(text: str) -> str:
    """Markdown that reads as `text` does, and can run or fetch nothing, whatever renders it."""
    if len(text) > _MAX_MARKUP and len(words := PICTURE.sub("", text)) > _MAX_MARKUP:
        return _inert(f"<pre>{html.escape(words)}</pre>")
    if not _MARKUP.search(text):
        return text
    formulas: dict[str, str] = {}

    def lift(found: re.Match[str]) -> str:
        formulas[str(len(formulas))] = found[0].replace("<", r"\lt ").replace(">", r"\gt ")
        return f"\ue000{len(formulas) - 1}\ue001"

    # Markdown would read the _ and * of a formula as emphasis.
    rendered = str(render_markdown(_MATHS.sub(lift, re.sub("[\ue000\ue001]", "", text))))
    # A character reference can spell a marker too, so each formula is put back once at most.
    rendered = re.sub("\ue000(\\d+)\ue001", lambda n: html.escape(formulas.pop(n[1], "")), rendered)
    return _inert(clean_html(rendered))


def _inert(safe_html: str) -> str:
    """On one line, and with no bracket, the HTML holds nothing that a second pass would render."""
    cleaned = safe_html.strip().replace("\n", "&#10;")
    return f"<div>{cleaned.replace('[', '&#91;').replace('`', '&#96;')}</div>"


def text_of(value: Any) -> str:
    """A notebook's string, which may be stored as a list of lines or hold half a character."""
    if isinstance(value, list):
        value = "".join([line for line in value if isinstance(line, str)])
    if not isinstance(value, str):
        return ""
    return value if value.isascii() else value.encode("utf-8", "replace").decode()


def _shortened(value: Any) -> str:
    text = text_of(value)
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "\n[... the rest is left out]\n"


@dataclass
class OutputCleaner:
    """Cleans one notebook's outputs, and keeps them to a total size."""

    room: int

    def outputs(self, outputs: Any) -> list[Output]:
        listed = outputs if isinstance(outputs, list) else []
        # The last may be the error that ended the cell.
        listed = listed[: MAX_OUTPUTS - 1] + listed[MAX_OUTPUTS - 1 :][-1:]
        cleaned = (self._output(output) for output in listed if isinstance(output, dict))
        return [output for output in cleaned if output]

    def attachments(self, attachments: Any) -> dict[str, dict[str, str]]:
        listed = attachments.items() if isinstance(attachments, dict) else []
        return {text_of(name): found for name, data in listed if (found := self._images(data))}

    def _fits(self, text: str) -> bool:
        if len(text) > self.room:
            return False
        self.room -= len(text)
        return True

    def _output(self, output: Output) -> Output | None:
        match output.get("output_type"):
            case "stream":
                name = "stderr" if output.get("name") == "stderr" else "stdout"
                text = _shortened(output.get("text"))
                return (
                    {"output_type": "stream", "name": name, "text": text}
                    if self._fits(text)
                    else None
                )
            case "error":
                lines = output.get("traceback")
                joined = "\n".join(map(text_of, lines[:200])) if isinstance(lines, list) else ""
                text = _ESCAPES.sub("", _shortened(joined))
                return {
                    "output_type": "error",
                    "ename": text_of(output.get("ename"))[:100],
                    "evalue": text_of(output.get("evalue"))[:500],
                    "traceback": text.splitlines() if self._fits(text) else [],
                }
            case "display_data" | "execute_result" if data := self._data(output.get("data")):
                return {"output_type": "display_data", "data": data, "metadata": {}}
        return None

    def _data(self, data: Any) -> dict[str, str]:
        if not isinstance(data, dict):
            return {}
        kept = self._images(data)
        if "text/plain" in data and self._fits(text := _shortened(data["text/plain"])):
            kept["text/plain"] = text
        if 0 < len(text := text_of(data.get("text/html"))) <= _MAX_HTML and self._fits(text):
            kept["text/html"] = clean_html(text)
        return kept

    def _images(self, data: Any) -> dict[str, str]:
        for kind in _IMAGES if isinstance(data, dict) else ():
            if (text := text_of(data.get(kind))) and self._fits(text):
                try:
                    # Pages put this between quotes as it stands.
                    return {kind: base64.b64encode(base64.b64decode(text)).decode()}
                except (binascii.Error, ValueError):
                    pass
        return {}
