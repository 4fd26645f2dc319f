"""The lab's pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Arc
from numpy.typing import ArrayLike

from wordlabs.labs.charts import chart
from wordlabs.labs.training.corpus import PAIRS
from wordlabs.labs.training.model import Run

BLUE, ORANGE, GREY = "#0072B2", "#D55E00", "#666666"


def window(sentence: str, centre: str, width: int) -> Figure:
    """Draw what each neighbour of `centre` adds to its row of the table."""
    words = sentence.split()
    middle = words.index(centre)
    figure = Figure(figsize=(8, 2), layout="constrained")
    axes = figure.subplots()
    for place, word in enumerate(words):
        distance = abs(place - middle)
        inside = distance <= width
        box = {"boxstyle": "round", "fc": "#DCECF7" if inside else "white", "ec": GREY}
        weight = "normal" if distance else "bold"
        axes.text(place, -0.25, word, ha="center", va="center", size=12, weight=weight, bbox=box)
        if distance:
            amount = "0" if not inside else "+1" if distance == 1 else f"+1/{distance}"
            axes.text(place, -0.8, amount, ha="center", size=12, color=BLUE if inside else GREY)
        if distance and inside:
            axes.add_patch(Arc(((place + middle) / 2, 0), distance, distance / 2, theta2=180))
    axes.set(xlim=(-0.5, len(words) - 0.5), ylim=(-0.9, width / 4 + 0.1))
    axes.set_axis_off()
    return figure


def heatmap(table: pd.DataFrame, title: str) -> Figure:
    """Draw a few rows and columns of a word-by-context table, with the numbers written in."""
    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots()
    values = table.to_numpy(dtype=float)
    axes.imshow(values, cmap="Blues", aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        ink = "white" if value > 0.6 * values.max() else "black"
        axes.text(column, row, f"{value:.1f}", ha="center", va="center", color=ink)
    axes.set_xticks(range(table.shape[1]), table.columns)
    axes.set_yticks(range(table.shape[0]), table.index)
    axes.set(title=title, xlabel="context", ylabel="word")
    return figure


def singular_values(values: ArrayLike, kept: int) -> Figure:
    """Draw a bar for each singular value, with the first `kept` picked out."""
    heights = np.asarray(values)
    places = np.arange(1, len(heights) + 1)
    figure, axes = chart("pattern, strongest first", "singular value", height=3.2)
    axes.bar(places[:kept], heights[:kept], width=1, color=BLUE, label=f"the {kept} that we keep")
    axes.bar(places[kept:], heights[kept:], width=1, color="#BBBBBB", label="the rest")
    axes.legend(frameon=False)
    return figure


def weight_curves(counts: ArrayLike, curves: Mapping[str, ArrayLike]) -> Figure:
    """Draw weight against count, one labelled curve for each setting."""
    figure, axes = chart("count", "weight", height=3.2)
    styles = ("-", BLUE), ("--", ORANGE)
    for (label, weights), (dashes, colour) in zip(curves.items(), styles, strict=True):
        axes.plot(np.asarray(counts), np.asarray(weights), dashes, color=colour, label=label)
    axes.legend(frameon=False)
    return figure


def loss_curve(losses: Sequence[float]) -> Figure:
    """Draw each epoch's loss, on a logarithmic scale."""
    figure, axes = chart("epoch", "mean loss (log scale)", height=3.2)
    axes.semilogy(range(1, len(losses) + 1), losses, "o-", color=BLUE, markersize=4)
    axes.yaxis.set_major_formatter("{x:g}")
    return figure


def word_map(run: Run, kind: str, epochs: Sequence[int]) -> Figure:
    """Draw one kind's pairs as arrows, in a panel for each epoch."""
    words = [word for pair in PAIRS[kind].values() for word in pair]
    paths = _flattened(np.array(run.snapshots)[:, [run.words.index(word) for word in words]])
    width, height = np.abs(paths).max(axis=(0, 1)) * (1, 1.15)

    # Fixed margins: a layout engine would draw twice, and slow the widget.
    figure = Figure(figsize=(5.4 * len(epochs), 4.4))
    panels = figure.subplots(1, len(epochs), squeeze=False, gridspec_kw={"wspace": 0.12})[0]
    for axes, epoch in zip(panels, epochs, strict=True):
        axes.set(title=f"after epoch {epoch}" if epoch else "before training")
        axes.set(xlim=(-1.9 * width, 1.9 * width), ylim=(-height, height), xticks=[], yticks=[])
        axes.set(xlabel="direction of most spread", ylabel="direction of next most spread")
        axes.plot(*paths[: epoch + 1].T.swapaxes(1, 2), color="#DDDDDD", linewidth=1, zorder=1)
        first, second = paths[epoch, ::2], paths[epoch, 1::2]
        axes.plot(*first.T, "o", color=BLUE)
        axes.plot(*second.T, "s", color=ORANGE)
        steps = (second - first).T
        axes.quiver(*first.T, *steps, angles="xy", scale_units="xy", scale=1, width=0.005, zorder=3)
        _name(axes, words[::2], first, -1.15 * width, BLUE)
        _name(axes, words[1::2], second, 1.15 * width, ORANGE)
    return figure


def _flattened(paths: np.ndarray) -> np.ndarray:
    """(epochs, words, 2), on the plane in which the words end up most spread out.

    With one plane for every epoch, a point moves only when its vector does.
    """
    paths = paths - paths.mean(axis=1, keepdims=True)
    paths = paths @ np.linalg.svd(paths[-1], full_matrices=False).Vh[:2].T
    # SVD may give either sign. This one starts the first arrow at the top left.
    return paths * np.copysign(1, paths[-1, 0]) * (-1, 1)


def _name(axes: Axes, words: list[str], points: np.ndarray, edge: float, colour: str) -> None:
    """List the words in the margin at x = `edge`, in order of height, each led to its point."""
    places = np.linspace(*axes.get_ylim(), len(words) + 2)[1:-1]
    leader = {"arrowstyle": "-", "color": colour, "linestyle": ":", "linewidth": 0.7}
    for number, place in zip(np.argsort(points[:, 1]), places, strict=True):
        axes.annotate(
            words[number],
            points[number],
            (edge, place),
            ha="right" if edge < 0 else "left",
            va="center",
            color=colour,
            arrowprops=leader,
        )
