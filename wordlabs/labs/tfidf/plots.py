"""The lab's pictures."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Arc
from numpy.typing import ArrayLike

# Okabe and Ito's colours. Seven of them and eight markers give 56 styles a look of their own.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "o^sDvP*X"
MOST_TITLES = 40


def heaviest_words(title: str, weightings: Mapping[str, Mapping[str, float]]) -> Figure:
    """Draw a song's ten heaviest words, in one bar chart for each way of weighing them."""
    figure = Figure(figsize=(1 + 4 * len(weightings), 3.4), layout="constrained")
    figure.suptitle(f"The heaviest words of “{title}”", parse_math=False)
    panels = figure.subplots(1, len(weightings), squeeze=False)[0]
    for axes, (name, weights), colour in zip(panels, weightings.items(), cycle(COLOURS)):
        top = _ten_heaviest(weights)
        axes.barh(range(len(top)), top, color=colour)
        axes.set_yticks(range(len(top)), top.index, parse_math=False)
        axes.set(xlabel=name, ylabel="word")
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def describe_heaviest(title: str, weightings: Mapping[str, Mapping[str, float]]) -> str:
    """Say in words what `heaviest_words` draws."""
    charts = [
        f"By {name}: {', '.join(_ten_heaviest(weights).index)}."
        for name, weights in weightings.items()
    ]
    return " ".join([f"The heaviest words of “{title}” as bars, longest first.", *charts])


def idf_curve() -> Figure:
    """Draw IDF against document frequency, for a corpus of 20 documents."""
    figure = Figure(figsize=(6.5, 3.3), layout="constrained")
    axes = figure.subplots()
    df = np.arange(1, 21)
    idf = np.log(20 / df)
    axes.plot(df, idf, "o-", color=COLOURS[0], markersize=4)
    notes = {1: "in one document", 5: "in a quarter", 10: "in half", 20: "in all"}
    for count, note in notes.items():
        axes.annotate(
            f"{note}: {idf[count - 1]:.2f}",
            (count, idf[count - 1]),
            xytext=(-25, 24) if count == 20 else (18, 10),
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "color": "grey"},
        )
    axes.set(xlabel="df: documents that contain the word, out of N = 20", ylabel="IDF = ln(N / df)")
    axes.set(xticks=[1, 5, 10, 15, 20], xlim=(0, 22.5), ylim=(-0.1, 3.5))
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def song_map(points: ArrayLike, styles: Sequence[str], titles: Sequence[str]) -> Figure:
    """Draw songs in two dimensions, with their titles if there is room."""
    figure = Figure(figsize=(9, 7.5), layout="constrained")
    axes = figure.subplots()
    _scatter(axes, points, styles)
    if len(titles) <= MOST_TITLES:
        _add_titles(axes, np.asarray(points), titles)
    axes.margins(0.09)
    # Nearness can be read off the map only if both axes have the same scale.
    axes.set_aspect("equal", adjustable="datalim")
    _add_legend(figure)
    return figure


def song_maps(maps: Mapping[str, ArrayLike], styles: Sequence[str]) -> Figure:
    """Draw several named two-dimensional maps of the same songs, side by side."""
    figure = Figure(figsize=(3.2 * len(maps), 3.6), layout="constrained")
    for place, (name, points) in enumerate(maps.items(), start=1):
        axes = figure.add_subplot(
            1, len(maps), place, title=name, aspect="equal", adjustable="datalim"
        )
        _scatter(axes, points, styles)
    _add_legend(figure)
    return figure


def song_map_3d(points: ArrayLike, styles: Sequence[str]) -> Figure:
    """Draw songs in three dimensions, seen from two sides."""
    figure = Figure(figsize=(9.5, 4.8), layout="constrained")
    for place, (name, azimuth) in enumerate({"one view": -60, "a quarter turn on": 30}.items(), 1):
        axes = figure.add_subplot(1, 2, place, projection="3d", azim=azimuth, title=name)
        _scatter(axes, points, styles)
        axes.set(zlabel="t-SNE 3")
        axes.set_box_aspect(None, zoom=0.85)
    _add_legend(figure)
    return figure


def angles() -> Figure:
    """Draw three songs as arrows, in a vocabulary of two words."""
    figure = Figure(figsize=(6.5, 3.4), layout="constrained")
    axes = figure.subplots()
    first = 15
    arrows = {"X": (first, 0.4), "Y": (first + 12, 0.95), "Z": (first + 60, 0.4)}
    for (name, (degrees, length)), colour in zip(arrows.items(), ("k", *COLOURS[:2]), strict=True):
        x, y = length * np.cos(np.radians(degrees)), length * np.sin(np.radians(degrees))
        axes.arrow(
            0, 0, x, y, color=colour, width=0.004, head_width=0.02, length_includes_head=True
        )
        label = f"song {name}"
        if gap := degrees - first:
            label += f": {gap}° from X\ncosine {np.cos(np.radians(gap)):.2f}"
            size = 0.65 * length
            axes.add_patch(Arc((0, 0), size, size, theta1=first, theta2=degrees, color=colour))
        axes.text(x + 0.015, y, label, color=colour)
    axes.set(xlabel="weight of “boat”", ylabel="weight of “beat”", aspect="equal")
    axes.set(xlim=(0, 1.25), ylim=(0, 0.55))
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def _ten_heaviest(weights: Mapping[str, float]) -> pd.Series:
    # Rounded, so that equal weights go alphabetically whatever their last digits are.
    return pd.Series(dict(weights), dtype=float).sort_index().round(9).nlargest(10)


def _scatter(axes: Axes, points: ArrayLike, styles: Sequence[str]) -> None:
    for style, colour, marker in zip(dict.fromkeys(styles), cycle(COLOURS), cycle(MARKERS)):
        chosen = np.asarray(points)[np.array(styles) == style]
        axes.plot(*chosen.T, marker, color=colour, markersize=7, label=style)
    axes.set(xlabel="t-SNE 1", ylabel="t-SNE 2")
    axes.locator_params(nbins=5)


def _add_titles(axes: Axes, points: np.ndarray, titles: Sequence[str]) -> None:
    for title, point in zip(titles, points, strict=True):
        # A title goes on the side away from the nearest other song, where there is most room.
        nearest = points[np.linalg.norm(points - point, axis=1).argsort()[:2][-1]]
        above = point[1] >= nearest[1]
        axes.annotate(
            textwrap.fill(title, 14),
            tuple(point),
            xytext=(0, 6 if above else -6),
            textcoords="offset points",
            ha="center",
            va="bottom" if above else "top",
            fontsize=8,
            parse_math=False,
        )


def _add_legend(figure: Figure) -> None:
    lines = figure.axes[0].lines
    names = [str(line.get_label()) for line in lines]
    legend = figure.legend(lines, names, loc="outside upper center", ncols=min(len(names), 5))
    for text in legend.get_texts():
        text.set_parse_math(False)
