"""A search box over the songs, driven by the student's own functions."""

from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from wordlabs.labs.tfidf.songs import read_song, style_of, title_of
from wordlabs.widgets import live

Answer = Callable[..., Any]
Words = Callable[[list[str]], list[str]]


def search_box(
    paths: Sequence[Path],
    clean_song: Answer,
    tokenize: Answer,
    count_vectorize: Answer,
    inverse_document_frequency: Answer,
    vectorize_files: Answer,
    search: Answer,
) -> ipywidgets.Widget:
    """Rank the songs against whatever is typed, and quote the line of each that matches best."""

    def words(lines: list[str]) -> list[str]:
        return list(tokenize(clean_song(lines)))

    # Built at the first search, so that an unwritten answer is reported inside the widget.
    @cache
    def index() -> tuple[list[dict[str, float]], dict[str, float]]:
        songs = map(words, map(read_song, paths))
        idf = inverse_document_frequency([count_vectorize(song) for song in songs])
        return vectorize_files(list(paths)), idf

    def render(text: str, most: int) -> str:
        vectors, idf = index()
        query = words([text.replace("’", "'")])
        scores = list(search(query, vectors, idf))
        if not query:
            return "<p>Type a few words to search for.</p>"
        weights = {word: idf[word] for word in query if word in idf and idf[word] > 0}
        ranked = sorted(zip(paths, scores, strict=True), key=lambda pair: -pair[1])[:most]
        rows = [
            _row(path, score, ranked[0][1], _best_line(path, weights, words))
            for path, score in ranked
            if score > 0
        ]
        table = f"<table>{''.join(rows)}</table>" if rows else "<p>No song scores above 0.</p>"
        return f"<p>{' · '.join(_note(word, idf) for word in dict.fromkeys(query))}</p>{table}"

    return live(
        render,
        text=ipywidgets.Text("dance in the rain", description="Search"),
        most=ipywidgets.IntSlider(5, min=1, max=10, description="Results"),
    )


def _note(word: str, idf: dict[str, float]) -> str:
    if word not in idf:
        return f"<s>{escape(word)}</s> in no song"
    if idf[word] == 0:
        return f"<s>{escape(word)}</s> in every song"
    return f"<b>{escape(word)}</b> IDF {idf[word]:.2f}"


def _best_line(path: Path, weights: dict[str, float], words: Words) -> str:
    def worth(text: str) -> float:
        return sum(weights.get(word, 0) for word in words([text]))

    pieces = max(read_song(path), key=worth).split()
    return " ".join(
        f"<b><u>{escape(piece)}</u></b>" if worth(piece) else escape(piece) for piece in pieces
    )


def _row(path: Path, score: float, best: float, line: str) -> str:
    return (
        f'<tr><td style="white-space: nowrap; padding-right: 1em">'
        f'<meter value="{score:.3f}" max="{best:.3f}"></meter> {score:.3f}</td>'
        f'<td style="line-height: 1.4; padding: 0.3em 0"><b>{escape(title_of(path))}</b> '
        f"({escape(style_of(path))})<br><i>{line}</i></td></tr>"
    )
