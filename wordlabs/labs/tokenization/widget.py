"""Tokenizers side by side, on whatever the student types."""

from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import Any

import ipywidgets
from nltk import word_tokenize

from wordlabs.checking.probe import unwritten_function
from wordlabs.labs.tokenization.data import read_story
from wordlabs.widgets import live

MOST_MERGES = 300
OPENING_TEXT = "Zoë's ferry wasn't refuelling at 7.15."
# See-through grey, so that the theme's own text colour is readable on it.
CHIP_STYLE = (
    "display:inline-block;margin:2px;padding:0 5px;border:1px solid #888;border-radius:4px;"
    "background:rgba(128,128,128,.15);font-family:monospace;line-height:1.6"
)
CELL_STYLE = "padding:4px 10px;text-align:left;vertical-align:top"

Merges = list[tuple[bytes, bytes]]


def side_by_side(
    regex_tokenize: Callable[[str], list[str]],
    tokenizer_class: Callable[..., Any],
    train_bpe: Callable[[str, int], Merges],
    bpe_encode: Callable[[str, Merges], list[bytes]],
) -> ipywidgets.Widget:
    """A text box and a slider, above one row of tokens for each tokenizer."""

    @cache
    def fitted_tokenizer() -> Any:
        tokenizer = tokenizer_class(oov_token="<oov>")
        tokenizer.fit_on_texts([read_story()])
        return tokenizer

    @cache
    def learnt_merges() -> Merges:
        return train_bpe(read_story(), MOST_MERGES)

    def known_words(text: str) -> list[str]:
        tokenizer = fitted_tokenizer()
        word_of = {word_id: word for word, word_id in tokenizer.word_index.items()}
        return [word_of[word_id] for word_id in tokenizer.texts_to_sequences([text])[0]]

    def subwords(text: str, merges: int) -> list[str]:
        tokens = bpe_encode(text, learnt_merges()[:merges])
        return [token.decode("utf-8", errors="backslashreplace") for token in tokens]

    def render(text: str, merges: int) -> str:
        rows = [
            _row("Split on spaces", text.split),
            _row("NLTK", lambda: word_tokenize(text, preserve_line=True)),
            _row("Your regex_tokenize", lambda: regex_tokenize(text)),
            _row("Your Tokenizer", lambda: known_words(text)),
            _row("Your BPE", lambda: subwords(text, merges)),
            _row("Characters", lambda: list(text)),
        ]
        return f"<table>{_cells('th', 'Tokenizer', 'Count', 'Tokens')}{''.join(rows)}</table>"

    return live(
        render,
        text=ipywidgets.Text(OPENING_TEXT, description="Text", layout={"width": "90%"}),
        merges=ipywidgets.IntSlider(MOST_MERGES, max=MOST_MERGES, description="Merges"),
    )


def _row(name: str, tokenize: Callable[[], Sequence[str]]) -> str:
    """One tokenizer's row. An unwritten answer leaves the other rows working."""
    try:
        tokens = tokenize()
    except NotImplementedError as error:
        missing = escape(unwritten_function(error))
        return _cells("td", name, "", f"Write <code>{missing}</code>, then run this cell again.")
    return _cells("td", name, str(len(tokens)), "".join(_chip(token) for token in tokens))


def _chip(token: str) -> str:
    return f'<span style="{CHIP_STYLE}">{escape(token.replace(" ", "␣"))}</span>'


def _cells(tag: str, *contents: str) -> str:
    cells = "".join(f'<{tag} style="{CELL_STYLE}">{content}</{tag}>' for content in contents)
    return f"<tr>{cells}</tr>"
