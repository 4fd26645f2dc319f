"""The pictures in lab 01."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import StrMethodFormatter

from wordlabs.labs.charts import chart

# Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart.
BLUE, VERMILION = "#0072B2", "#D55E00"
PALE_BLUE, GREY = "#D4E8F5", "#666666"


def sliding_window(tokens: Sequence[str], n: int) -> Figure:
    """The tokens once for each place where a window of n fits, with the window shaded."""
    places = len(tokens) - n + 1
    figure, axes = _grid(places, len(tokens), cell_width=1.1)
    for start in range(places):
        for position, token in enumerate(tokens):
            _cell(axes, start, position, token, shaded=start <= position < start + n)
    axes.set(xlabel="position in the list", ylabel="window starts at")
    axes.set_title(f"A window of {n} fits into {len(tokens)} tokens in {places} places")
    return figure


def padded_batch(batch: np.ndarray, texts: Sequence[str]) -> Figure:
    """A batch of ids as a grid, each row beside its text, with the padding left unshaded."""
    rows, columns = np.shape(batch)
    figure, axes = _grid(rows, columns, cell_width=0.9)
    for (row, column), token_id in np.ndenumerate(batch):
        _cell(axes, row, column, str(token_id), shaded=token_id != 0)
    axes.set_yticks(range(rows), texts)
    axes.set(xlabel="position in the row", title=f"A batch of shape ({rows}, {columns})")
    return figure


def zipf(counts: Mapping[str, int]) -> Figure:
    """Each word's count against its rank, on logarithmic axes, beside Zipf's prediction."""
    ranked = sorted(counts, key=lambda word: -counts[word])
    ranks = np.arange(1, len(ranked) + 1)
    heights = np.array([counts[word] for word in ranked])
    figure, axes = chart("rank of the word (1 is the commonest)", "times it occurs", height=3.8)
    axes.loglog(ranks, heights, "o", color=BLUE, markersize=4, label="words of the story")
    axes.loglog(ranks, heights[0] / ranks, "--", color=VERMILION, label=f"{heights[0]} / rank")
    for rank in (1, 2, 3, 10, 30, 100):
        if rank <= len(ranked):
            point = (rank, heights[rank - 1])
            axes.annotate(ranked[rank - 1], point, xytext=(5, 5), textcoords="offset points")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.margins(y=0.1)
    axes.set_title("A few words are very common, and most are rare")
    axes.legend()
    return figure


def vocabulary_growth(words: Sequence[str], text: str) -> Figure:
    """How many different words, and different characters, have been met as a text is read."""
    figure, axes = chart("share of the story read (%)", "size of the vocabulary so far", height=3.8)
    percentages = range(101)
    for name, tokens, style, colour in (
        ("words", words, "-", BLUE),
        ("characters", text, "--", VERMILION),
    ):
        sizes = [len(set(tokens[: len(tokens) * share // 100])) for share in percentages]
        axes.plot(percentages, sizes, style, color=colour, label=f"{name} as tokens")
    axes.set_title("New words keep coming")
    axes.legend()
    return figure


def merges_against_length(lengths: Mapping[int, int], word_tokens: int) -> Figure:
    """The sequel's length in tokens for each number of merges, beside its length in words."""
    figure, axes = chart("merges learnt from the story", "tokens in the sequel", height=3.8)
    axes.plot(list(lengths), list(lengths.values()), "o-", color=BLUE, label="byte-pair encoding")
    axes.axhline(word_tokens, linestyle="--", color=VERMILION, label="regex_tokenize")
    axes.set_ylim(bottom=0)
    axes.set_title("A larger vocabulary buys shorter sequences")
    axes.legend()
    return figure


def _grid(rows: int, columns: int, cell_width: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(1 + cell_width * columns, 1 + 0.45 * rows), layout="constrained")
    axes = figure.subplots()
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    axes.set(xticks=range(columns), yticks=range(rows))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure, axes


def _cell(axes: Axes, row: int, column: int, label: str, shaded: bool) -> None:
    face, edge = (PALE_BLUE, BLUE) if shaded else ("white", "#DDDDDD")
    corner = (column - 0.46, row - 0.4)
    axes.add_patch(Rectangle(corner, 0.92, 0.8, facecolor=face, edgecolor=edge))
    colour, weight = ("black", "bold") if shaded else (GREY, "normal")
    axes.text(column, row, label, ha="center", va="center", color=colour, weight=weight)
