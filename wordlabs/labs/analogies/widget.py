"""An analogy explorer, driven by the student's `analogy`."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import ipywidgets

from wordlabs.vectors import Table
from wordlabs.widgets import live

Analogy = Callable[..., Sequence[tuple[str, float]]]


def analogy_explorer(analogy: Analogy, embeddings: Table) -> ipywidgets.Widget:
    """Return a widget that answers an analogy as its three words are typed."""
    return live(
        partial(describe_analogy, analogy, embeddings),
        word1=ipywidgets.Text("man", description="word1"),
        word2=ipywidgets.Text("king", description="is to word2"),
        word3=ipywidgets.Text("woman", description="as word3"),
        n=ipywidgets.IntSlider(5, min=1, max=15, description="Answers"),
    )


def describe_analogy(
    analogy: Analogy, embeddings: Table, word1: str, word2: str, word3: str, n: int
) -> str:
    """Return the widget's view, as HTML."""
    typed = [word.strip() for word in (word1, word2, word3)]
    if not all(typed):
        return "<p>Type a word in each of the three boxes.</p>"
    words = [word if word in embeddings.stoi else word.lower() for word in typed]
    if unknown := [f"<b>{escape(word)}</b>" for word in words if word not in embeddings.stoi]:
        return f"<p>This set has no vector for {' or '.join(unknown)}. Try a commoner word.</p>"
    answers = [(str(word), float(distance)) for word, distance in analogy(embeddings, *words, n)]
    farthest = max((distance for _, distance in answers), default=0) or 1
    rows = "".join(
        f'<tr><td>{place}.</td><td style="padding:0 1em">{escape(word)}</td>'
        f'<td><progress value="{distance / farthest:.3f}"></progress> {distance:.2f}</td></tr>'
        for place, (word, distance) in enumerate(answers, start=1)
    )
    first, second, third = (f"<b>{escape(word)}</b>" for word in words)
    return (
        f"<p>{first} is to {second} as {third} is to …</p><table>"
        f"<tr><th></th><th>word</th><th>distance (shorter is better)</th></tr>{rows}</table>"
    )
