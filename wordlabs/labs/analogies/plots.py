"""The lab's pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Arc, Circle
from matplotlib.ticker import MultipleLocator, PercentFormatter

from wordlabs.labs.analogies.tables import TOY_POINTS
from wordlabs.vectors import Table

BLUE, ORANGE, GREY, PALE = "#0072B2", "#D55E00", "#555555", "#E6E6E6"
ON_WHITE = {"va": "center", "size": 9, "bbox": {"color": "white", "pad": 0, "alpha": 0.85}}

Pairs = Sequence[tuple[str, str]]
Point = tuple[float, float]


def _rows(embeddings: Table, words: Sequence[str]) -> np.ndarray:
    return embeddings.vectors[[embeddings.stoi[word] for word in words]].numpy()


def _arrow(axes: Axes, start: Point, end: Point, colour: str, style: str = "-") -> None:
    line = {"arrowstyle": "-|>", "color": colour, "linestyle": style, "linewidth": 1.6}
    axes.annotate("", end, start, arrowprops=line | {"shrinkA": 3, "shrinkB": 4})


def _label(axes: Axes, text: str, at: Point, shift: Point = (6, 5), **style: object) -> None:
    axes.annotate(text, at, shift, textcoords="offset points").set(**style)


def _toy_map(words: Sequence[str], xlim: Point, ylim: Point, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, height), layout="constrained")
    axes = figure.subplots()
    for word in words:
        axes.plot(*TOY_POINTS[word], "o", color=BLUE, zorder=3)
        _label(axes, word, TOY_POINTS[word])
    axes.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="dimension 0", ylabel="dimension 1")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MultipleLocator(1))
    axes.grid(color=PALE)
    return figure, axes


def draw_rows(embeddings: Table, words: Sequence[str]) -> Figure:
    """Draw each word's vector as a strip of colours."""
    rows = _rows(embeddings, words)
    reach = abs(rows).max()
    figure = Figure(figsize=(9, 0.9 + 0.32 * len(words)), layout="constrained")
    axes = figure.subplots()
    strips = axes.imshow(rows, cmap="RdBu", vmin=-reach, vmax=reach, aspect="auto")
    axes.hlines(np.arange(1, len(words)) - 0.5, *axes.get_xlim(), color="white", linewidth=3)
    axes.set(yticks=range(len(words)), yticklabels=words, xlabel="dimension", ylabel="word")
    figure.colorbar(strips, label="value")
    return figure


def draw_toy() -> Figure:
    """Draw the toy table, with rings through the three words nearest to king."""
    figure, axes = _toy_map(list(TOY_POINTS), (-7, 15), (-7, 7), 4.6)
    king = TOY_POINTS["king"]
    for word in ("queen", "man", "woman"):
        radius = float(np.hypot(*np.subtract(TOY_POINTS[word], king)))
        axes.add_patch(Circle(king, radius, fill=False, color=ORANGE, linestyle=":"))
        below = (king[0], king[1] - radius)
        _label(axes, f"{radius:.3g}", below, (0, 4), color=ORANGE, ha="center", size=9)
    return figure


def draw_parallelogram() -> Figure:
    """Draw the step from man to king, and the same step taken from woman."""
    words = ["man", "woman", "king", "queen"]
    figure, axes = _toy_map(words, (0, 9), (0, 5.5), 3.6)
    man, woman, king, _ = (TOY_POINTS[word] for word in words)
    point = (king[0] - man[0] + woman[0], king[1] - man[1] + woman[1])
    _arrow(axes, man, king, BLUE)
    _arrow(axes, woman, point, ORANGE, "--")
    axes.plot(*point, "x", color=ORANGE, markersize=9, markeredgewidth=2)
    _label(axes, "king − man", (4, 1), (0, -14), color=BLUE, ha="center")
    _label(axes, "the same step", (4, 4), (0, -14), color=ORANGE, ha="center")
    _label(axes, "king − man + woman", point, (0, 22), color=ORANGE, ha="center")
    return figure


def draw_angles() -> Figure:
    """Draw king, queen and prince as arrows from the origin."""
    words = ["king", "queen", "prince"]
    figure, axes = _toy_map(words, (-0.5, 14), (-1, 5), 3.2)
    for word in words:
        _arrow(axes, (0, 0), TOY_POINTS[word], BLUE)
    king, queen = (np.degrees(np.arctan2(*TOY_POINTS[word][::-1])) for word in words[:2])
    axes.add_patch(Arc((0, 0), 7, 7, theta1=king, theta2=queen, color=ORANGE, linewidth=1.6))
    _label(axes, f"{queen - king:.0f}°", (3.4, 1.1), (4, 0), color=ORANGE)
    return figure


def _bars(values: Mapping[str, float], kind: str, label: str, number: str) -> tuple[Figure, Axes]:
    words = sorted(values, key=lambda word: float(values[word]))
    lengths = [float(values[word]) for word in words]
    figure = Figure(figsize=(7, 0.9 + 0.27 * len(words)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(words, lengths, color=[BLUE if x >= 0 else ORANGE for x in lengths])
    axes.bar_label(bars, fmt=number, padding=3, size=9)
    axes.set(xlabel=label, ylabel=kind)
    axes.margins(y=0.02)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def draw_accuracy(accuracy: Mapping[str, float]) -> Figure:
    """Draw a bar for each category, the best at the top."""
    figure, axes = _bars(accuracy, "category", "questions answered rightly", "{:.0%}")
    axes.set_xlim(0, 1.08)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def draw_leans(leans: Mapping[str, float], left: str, right: str) -> Figure:
    """Draw each word's lean as a bar to one side of zero."""
    figure, axes = _bars(
        leans, "word", f"← towards {left}      lean      towards {right} →", "{:+z.2f}"
    )
    reach = 1.25 * max((abs(float(value)) for value in leans.values()), default=1)
    axes.set_xlim(-reach, reach)
    axes.axvline(0, color=GREY, linewidth=1)
    return figure


def flatten(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """PCA: the rows' places on their two main axes, and the share of the spread along each."""
    centred = rows - rows.mean(axis=0, dtype=float)
    _, spread, directions = np.linalg.svd(centred, full_matrices=False)
    places = centred @ directions[:2].T
    # An axis may come out pointing either way. Fix it, so that every machine draws the same.
    return places * np.where(places[0] > 0, -1, 1), spread[:2] ** 2 / np.sum(spread**2)


def draw_offsets(embeddings: Table, relations: Mapping[str, Pairs]) -> Figure:
    """Draw a PCA panel for each relation, with an arrow from each first word to its partner."""
    figure = Figure(figsize=(5 * len(relations), 4.6), layout="constrained")
    panels = figure.subplots(1, len(relations), squeeze=False)[0]
    for axes, (name, pairs) in zip(panels, relations.items(), strict=True):
        words = [word for pair in pairs for word in pair]
        places, shares = flatten(_rows(embeddings, words))
        for start, end in zip(places[::2], places[1::2], strict=True):
            _arrow(axes, start, end, GREY)
        axes.plot(*places[::2].T, "o", color=BLUE)
        axes.plot(*places[1::2].T, "s", color=ORANGE)
        for row, word in enumerate(words):
            # Each label goes on the side away from its arrow. `row ^ 1` is the word's partner.
            away = places[row] - places[row ^ 1]
            across, up = 7 * away / np.linalg.norm(away)
            side = "center" if abs(across) < 3 else "left" if across > 0 else "right"
            _label(axes, word, places[row], (across, 1.5 * up), ha=side, **ON_WHITE)
        axes.margins(0.22, 0.12)
        axes.set(
            title=name,
            xlabel=f"first principal component ({shares[0]:.0%} of the spread)",
            ylabel=f"second principal component ({shares[1]:.0%})",
        )
    return figure
