"""Type a review, and see the prediction and each word's part in it."""

from collections.abc import Callable, Sequence
from functools import cache
from html import escape

import ipywidgets
import keras
import numpy as np
from scipy.special import expit

from wordlabs.labs.keras_embeddings import data, probes
from wordlabs.labs.keras_embeddings.plots import BLUE, ORANGE
from wordlabs.vectors import WordVectors
from wordlabs.widgets import live

LONGEST_BAR = 120  # pixels


def review_explorer(
    table: WordVectors,
    trained_model: Callable[[], keras.Model],
    embedding_matrix: Callable[..., np.ndarray],
    word_parts: Callable[..., Sequence[float]],
) -> ipywidgets.Widget:
    """`trained_model` trains a pooled classifier on the frozen vectors of `table`.

    Its dense unit can then judge any word of `table`, whether or not a review had it.
    """
    dense_weights = cache(lambda: probes.dense_weights(trained_model()))

    def render(text: str) -> str:
        weights, bias = dense_weights()
        words = data.words_of(text)
        if not words:
            return "<p>Type a few words.</p>"
        word_index = {word: row for row, word in enumerate(dict.fromkeys(words), start=1)}
        vectors = data.vectors_of(table, word_index)
        matrix = embedding_matrix(word_index, vectors, len(weights))
        parts = word_parts([word_index[word] for word in words], matrix, weights)
        names = [word if word in vectors else f"{word} (no vector)" for word in words]
        return _explanation([*names, "(bias)"], [*map(float, parts), bias])

    box = ipywidgets.Text(
        "A charming room but a dreadful breakfast",
        description="Review",
        layout={"width": "36em", "max_width": "95%"},
    )
    return live(render, text=box)


def _explanation(names: list[str], parts: list[float]) -> str:
    score = sum(parts)
    scale = LONGEST_BAR / max(1.0, *map(abs, parts))
    rows = "".join(_row(name, part, scale) for name, part in zip(names, parts, strict=True))
    return (
        f"<p><b>{'Positive' if score > 0 else 'Negative'}.</b> The parts add up to {score:+.2f}, "
        f"so the probability that the review is positive is {expit(score):.0%}.</p>"
        "<table style='border-spacing:0;line-height:1.5'><tr><th>word</th><th>part</th>"
        f"<th style='width:{LONGEST_BAR}px'>negative</th>"
        f"<th style='width:{LONGEST_BAR}px'>positive</th></tr>{rows}</table>"
    )


def _row(name: str, part: float, scale: float) -> str:
    def bar(size: float, colour: str, side: str) -> str:
        style = f"width:{max(size, 0) * scale:.0f}px;height:0.9em;background:{colour};float:{side}"
        return f"<td style='padding:0'><div style='{style}'></div></td>"

    return (
        f"<tr><td>{escape(name)}</td><td style='text-align:right;padding:0 1em'>{part:+.2f}</td>"
        f"{bar(-part, ORANGE, 'right')}{bar(part, BLUE, 'left')}</tr>"
    )
