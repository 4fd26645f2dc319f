"""The lab's tables and pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from wordlabs.labs.one_hot.sharing import BUCKET_COUNTS, Collisions, by_chance, words_sharing

BLUE, ORANGE, PALE, GREY = "#0072B2", "#D55E00", "#F2F2F2", "#666666"
PADDING = "(pad)"

Labels = Sequence[str]


def _grid(
    axes: Axes,
    matrix: ArrayLike,
    rows: Labels,
    columns: Labels,
    filled: ArrayLike | None = None,
) -> None:
    """Draw a matrix with its numbers, colouring the `filled` cells: by default the non-zeros."""
    values = np.asarray(matrix, dtype=float)
    coloured = values != 0 if filled is None else np.broadcast_to(filled, values.shape)
    for (row, column), value in np.ndenumerate(values):
        colour = ORANGE if columns[column] == PADDING else BLUE
        face, ink = (colour, "white") if coloured[row, column] else (PALE, GREY)
        axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=face, ec="white", lw=1.5))
        axes.text(column, row, f"{value:g}", ha="center", va="center", color=ink, size=9)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), aspect="equal")
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _decoded(sheet: np.ndarray, columns: Labels) -> list[str]:
    """Label each row by what it really holds, so that a wrong answer's picture is honest."""
    return [" ".join(np.compress(row != 0, columns)) for row in sheet]


def draw_batch(batch: ArrayLike, vocabulary: Labels) -> Figure:
    """Draw the samples of a one-hot batch side by side."""
    sheets = np.asarray(batch)
    columns = [PADDING, *vocabulary]
    figure = Figure(figsize=(9.5, 3), layout="constrained")
    for number, axes in enumerate(figure.subplots(1, len(sheets), squeeze=False)[0]):
        _grid(axes, sheets[number], _decoded(sheets[number], columns), columns)
        axes.set(title=f"batch[{number}]", xlabel="word")
    figure.axes[0].set_ylabel("position, from the top")
    return figure


def draw_characters(sheet: ArrayLike, alphabet: Labels) -> Figure:
    """Draw one sample of a character-level batch."""
    columns = [PADDING, *("(space)" if letter == " " else letter for letter in alphabet)]
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    _grid(axes, sheet, _decoded(np.asarray(sheet), columns), columns)
    for label in axes.get_xticklabels():
        label.set_rotation(0 if len(label.get_text()) == 1 else 90)
    axes.set(xlabel="character", ylabel="position, from the top")
    return figure


def draw_one_and_multi_hot(
    documents: Sequence[Labels],
    vocabulary: Labels,
    one_hot_matrices: Sequence[ArrayLike],
    multi_hot_rows: ArrayLike,
) -> Figure:
    """Draw each document's one-hot matrix above its multi-hot row."""
    figure = Figure(figsize=(7, 3.9), layout="constrained")
    heights = [max(map(len, documents)), 1]
    panels = figure.subplots(2, len(documents), height_ratios=heights, squeeze=False)
    for document, matrix, row, (upper, lower) in zip(
        documents, one_hot_matrices, np.asarray(multi_hot_rows), panels.T, strict=True
    ):
        _grid(upper, matrix, document, vocabulary)
        upper.set(title=f"“{' '.join(document)}”", ylabel="one-hot")
        _grid(lower, [row], ["multi-hot"], vocabulary)
        lower.set_xlabel("word")
    return figure


def draw_collisions(collisions: Collisions, tokens: list[str]) -> Figure:
    """Plot the share of words that collide against the number of buckets, beside chance."""
    n_words = len(set(tokens))
    measured = [words_sharing(collisions(tokens, n)) / n_words for n in BUCKET_COUNTS]
    smooth = np.geomspace(BUCKET_COUNTS[0], BUCKET_COUNTS[-1], 200)
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot(smooth, [by_chance(n_words, n) for n in smooth], color=ORANGE, label="the formula")
    axes.plot(BUCKET_COUNTS, measured, "o", color=BLUE, label="your function")
    axes.axvline(n_words, color=GREY, linestyle=":", label=f"as many buckets as words ({n_words})")
    axes.set(xscale="log", xlabel="buckets (log scale)", ylabel="words that share a bucket")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def draw_ones(matrix: ArrayLike) -> Figure:
    """Draw a large matrix as a dot for each entry that is not zero."""
    values = np.asarray(matrix)
    rows, columns = np.nonzero(values)
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot(columns, rows, "s", color=BLUE, markersize=1.5)
    axes.set(
        xlim=(-2, values.shape[1] + 1),
        ylim=(values.shape[0] + 1, -2),
        xlabel="column: the word's id, from a to z",
        ylabel="row: the token's place in the story",
    )
    return figure


def readable_bytes(size: float) -> str:
    """Write a size in decimal units, in which a kB is 1,000 bytes."""
    units = ["bytes", "kB", "MB", "GB", "TB", "PB"]
    step = sum(size >= 1000**power for power in range(1, len(units)))
    return f"{round(size / 1000**step, 1):g} {units[step]}"


def draw_sizes(sizes: Mapping[str, float]) -> Figure:
    """Compare sizes in bytes on a logarithmic scale."""
    figure = Figure(figsize=(7.5, 2.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(sizes.values()), list(sizes), "o", color=BLUE, markersize=9)
    for row, size in enumerate(sizes.values()):
        axes.annotate(
            readable_bytes(size), (size, row), (0, 8), textcoords="offset points", ha="center"
        )
    axes.set(xscale="log", xlim=(1e8, 3e15), ylim=(len(sizes) - 0.5, -0.8))
    ticks = [10**power for power in range(9, 16)]
    axes.set_xticks(ticks, [readable_bytes(tick) for tick in ticks])
    axes.set_xlabel("size of the library (log scale: each step is ten times more)")
    axes.minorticks_off()
    axes.grid(color="#DDDDDD")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def draw_corners(words: Labels) -> Figure:
    """Draw the one-hot vectors of three words, and the triangle that joins their tips."""
    # The three axes as they look from a point on the diagonal between them.
    tips = np.array([[-np.sqrt(3) / 2, -0.5], [np.sqrt(3) / 2, -0.5], [0, 1]])
    figure = Figure(figsize=(4.6, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.fill(*tips.T, facecolor=PALE, edgecolor=ORANGE, linestyle="--", linewidth=1.5)
    for word, vector, (x, y) in zip(words, np.eye(3, dtype=int), tips, strict=True):
        axes.arrow(0, 0, x, y, color=BLUE, width=0.012, head_width=0.07, length_includes_head=True)
        axes.text(1.32 * x, 1.32 * y, f"{word}\n{vector.tolist()}", ha="center", va="center")
        axes.text(-0.68 * x, -0.68 * y, "√2", ha="center", va="center", color=ORANGE, size=12)
    axes.text(0, -0.2, "origin", ha="center", va="center", color=GREY, size=9)
    axes.set(xlim=(-1.5, 1.5), ylim=(-0.9, 1.55), aspect="equal")
    axes.set_axis_off()
    return figure


def distance_table(vectors: ArrayLike, words: Labels) -> pd.DataFrame:
    """Return the straight-line distance between each pair of rows, labelled by word."""
    rows = np.asarray(vectors, dtype=float)
    distances = np.linalg.norm(rows[:, None] - rows[None, :], axis=-1)
    return pd.DataFrame(distances, index=list(words), columns=list(words)).round(2)


def draw_product(word: str, vocabulary: list[str], weights: ArrayLike) -> Figure:
    """Draw one word's one-hot row times a matrix, and the result."""
    table = np.asarray(weights)
    chosen = np.array(vocabulary) == word
    dimensions = [str(dimension) for dimension in range(table.shape[1])]
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    widths = [len(vocabulary), 0.4, len(dimensions), 0.4, len(dimensions)]
    left, times, middle, equals, right = figure.subplots(1, 5, width_ratios=widths)
    _grid(left, [chosen], [word], vocabulary)
    _grid(middle, table, vocabulary, dimensions, filled=chosen[:, None])
    _grid(right, [chosen @ table], [word], dimensions, filled=True)
    left.set(title="one-hot row", xlabel="word")
    middle.set(title="weights", xlabel="dimension")
    right.set(title="product", xlabel="dimension")
    for axes, sign in [(times, "×"), (equals, "=")]:
        axes.text(0.5, 0.5, sign, ha="center", va="center", size=20)
        axes.set_axis_off()
    return figure
