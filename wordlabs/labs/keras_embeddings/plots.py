"""The lab's figures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy.special import expit

BLUE, ORANGE = "#0072B2", "#D55E00"


def sparse_and_dense(words: Sequence[str], table: np.ndarray) -> Figure:
    """The same words as one-hot rows, and as the rows of `table`."""
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=[len(words), table.shape[1] + 0.5])
    _grid(left, np.eye(len(words)), words, "Sparse: a column for every word", "{:.0f}")
    _grid(right, table, words, "Dense: a few columns, all used")
    return figure


def look_up(words: Sequence[str], table: np.ndarray, ids: Sequence[int]) -> Figure:
    """A table, and the rows that `ids` pick from it, joined by arrows."""
    figure = Figure(figsize=(8, 3), layout="constrained")
    left, gap, right = figure.subplots(1, 3, width_ratios=[3, 1.6, 3])
    gap.set_axis_off()
    names = [f"{word} (id {row})" for row, word in enumerate(words)]
    _grid(left, table, names, "The table")
    _grid(right, table[list(ids)], [names[row] for row in ids], f"The output for {list(ids)}")
    right.yaxis.tick_right()
    right.tick_params(length=0)
    right.set_ylabel("")
    for position, row in enumerate(ids):
        right.annotate(
            "",
            xy=(-0.5, position),
            xytext=(table.shape[1] - 0.5, row),
            textcoords=left.transData,
            arrowprops={"arrowstyle": "-|>", "color": "black", "linewidth": 1.3},
            annotation_clip=False,
        ).set_in_layout(False)
    return figure


def forward_pass(
    words: Sequence[str], vectors: np.ndarray, weights: Sequence[float], bias: float
) -> Figure:
    """One review's way from its words' vectors, through a dense unit, to a probability."""
    figure = Figure(figsize=(10, 3.2), layout="constrained")
    first, second, third = figure.subplots(1, 3, width_ratios=[2.4, 3, 3.4])
    _grid(first, vectors, words, "1. Look up")
    first.set(aspect="equal", anchor="N")

    inputs = vectors.ravel()
    sums = np.column_stack([inputs, weights, inputs * weights])
    rows = [f"{word} {column}" for word in words for column in range(vectors.shape[1])]
    _grid(second, sums, rows, "2. Flatten, and multiply")
    second.set_xticks(range(3), ["input", "weight", "product"])
    total = sums[:, 2].sum()
    second.set(xlabel=f"the products add up to {total:.1f}", ylabel="word and dimension")

    score = total + bias
    probability = expit(score)
    scores = np.linspace(-6, 6, 100)
    third.plot(scores, expit(scores), color=BLUE)
    third.plot([score, score, -6], [0, probability, probability], "--", color=ORANGE)
    third.plot(score, probability, "o", color=ORANGE)
    third.text(score + 0.3, 0.03, f"z = {score:.1f}")
    third.text(-5.7, probability + 0.03, f"p = {probability:.2f}")
    third.set(xlim=(-6, 6), ylim=(0, 1.02), xlabel="score, z", ylabel="probability, p")
    third.set_title("3. Add the bias, then the sigmoid")
    third.spines[["top", "right"]].set_visible(False)
    return figure


def learnt_tables(words: Sequence[str], tables: Mapping[str, np.ndarray]) -> Figure:
    """The rows learnt for the same words, with a panel for each task."""
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    for axes, (task, table) in zip(figure.subplots(1, len(tables)), tables.items(), strict=True):
        _grid(axes, table, words, task)
    return figure


def loss_curves(history: Mapping[str, Sequence[float]]) -> Figure:
    """The losses that `model.fit` recorded, on the training and the held-out reviews."""
    figure = Figure(figsize=(6.5, 3.2), layout="constrained")
    axes = figure.subplots()
    epochs = range(1, len(history["loss"]) + 1)
    axes.plot(epochs, history["val_loss"], "--", color=ORANGE, label="held-out reviews")
    axes.plot(epochs, history["loss"], color=BLUE, label="training reviews")
    axes.set(xlabel="epoch", ylabel="loss (lower is better)", title="Learnt from scratch")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def accuracies(scores: Mapping[str, ArrayLike]) -> Figure:
    """A row for each kind of model, with a dot for each seed's held-out accuracy."""
    figure = Figure(figsize=(7.5, 3.2), layout="constrained")
    axes = figure.subplots()
    for row, values in enumerate(scores.values()):
        # Spread the dots, or equal scores would hide one another.
        heights = row + np.linspace(-0.22, 0.22, np.size(values))
        axes.scatter(values, heights, color=BLUE, s=22)
    axes.axvline(0.5, color="grey", linestyle=":", label="guessing")
    axes.set_yticks(range(len(scores)), list(scores))
    axes.set(xlabel="accuracy on held-out reviews", ylabel="model", title="One dot for each seed")
    axes.set(xlim=(0.45, 1), ylim=(len(scores) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    return figure


def verdicts(probabilities: Mapping[str, np.ndarray], labels: np.ndarray) -> Figure:
    """What each model makes of the held-out words, split by how people rated them."""
    figure = Figure(figsize=(9, 3), layout="constrained")
    panels = figure.subplots(1, len(probabilities))
    bins = np.linspace(0, 1, 21).tolist()
    for axes, (kind, values) in zip(panels, probabilities.items(), strict=True):
        axes.hist(values[labels == 1], bins, color=BLUE, alpha=0.45, label="rated positive")
        axes.hist(
            values[labels == 0], bins, color=ORANGE, histtype="step", lw=2, label="rated negative"
        )
        axes.axvline(0.5, color="grey", linestyle=":")
        axes.set(title=kind, xlabel="predicted probability of positive", ylabel="held-out words")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].legend(frameon=False, loc="upper left")
    return figure


def _grid(
    axes: Axes, values: np.ndarray, rows: Sequence[str], title: str, style: str = "{:z.1f}"
) -> None:
    # Only the pale part of the colour scale is used, so that black numbers stay readable.
    limit = 1.8 * np.abs(values).max()
    axes.imshow(values, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        text = style.format(value).replace("-", "−")
        axes.text(column, row, text, ha="center", va="center", fontsize=9)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xticks=range(values.shape[1]), xlabel="dimension", ylabel="word", title=title)
    axes.tick_params(length=0)
