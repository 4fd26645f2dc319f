"""Verdicts as HTML for a notebook.

Text keeps the theme's own colour, and a sign and words say all that the coloured edge does.
"""

import re
from html import escape

from wordlabs.checking import wording
from wordlabs.checking.judge import Verdict

_COLOURS = {"pass": "#2e9e5b", "fail": "#e0662b", "note": "#8a8f98"}
SIGNS = {"pass": "✓", "fail": "✗", "note": "○"}
_EVIDENCE_STYLE = "margin-top: 8px; padding: 6px 10px; border: 1px solid #8886; border-radius: 4px"
_VALUE_STYLE = "font-family: monospace; white-space: pre-wrap; overflow-wrap: anywhere"


def state(verdict: Verdict) -> str:
    return "note" if not verdict.attempted else "fail" if verdict.failures else "pass"


def panel(kind: str, title: str, body: str = "") -> str:
    colour = _COLOURS[kind]
    style = f"border-left: 5px solid {colour}; background: {colour}1f; padding: 8px 14px"
    return (
        f'<div class="wordlabs-{kind} tex2jax_ignore mathjax_ignore" role="status" '
        f'style="{style}; line-height: 1.6">'
        f"<strong>{SIGNS[kind]} {escape(title)}</strong>{body}</div>"
    )


def paragraph(text: str, label: str = "") -> str:
    marked_up = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    lead = f"<strong>{label}:</strong> " if label else ""
    return f'<div style="margin-top: 8px">{lead}{marked_up}</div>'


def lines(items: list[str]) -> str:
    return f'<div style="margin-top: 4px">{"<br>".join(map(escape, items))}</div>'


def verdict_panel(verdict: Verdict) -> str:
    body = ""
    if verdict.attempted:
        body = lines([f"{'✓' if ok else '✗'} {title}" for title, ok in wording.parts(verdict)])
        if failure := wording.smallest(verdict):
            rows = "".join(_row(*row) for row in wording.evidence(failure))
            body += f'<div style="{_EVIDENCE_STYLE}">{rows}</div>'
            for sentence in wording.advice(verdict, failure):
                body += paragraph(sentence, "" if sentence == failure.remark else "Hint")
    return panel(state(verdict), wording.headline(verdict), body)


def _row(label: str, text: str) -> str:
    return (
        f'<div style="display: flex"><span style="flex: 0 0 6em">{label}</span>'
        f'<span style="{_VALUE_STYLE}">{escape(text)}</span></div>'
    )
