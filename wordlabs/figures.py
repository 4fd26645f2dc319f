"""Showing a figure together with words for those who cannot see it."""

import base64
import html
import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def show(figure: "Figure", alt: str) -> None:
    """Display `figure` in the notebook. `alt` says what it shows."""
    from IPython.display import display

    # As HTML, because JupyterLab drops the alt text of a plain image output.
    display({"text/html": as_html(figure, alt), "text/plain": alt}, raw=True)


def as_html(figure: "Figure", alt: str) -> str:
    """`figure` as an <img> element."""
    return f'<img src="data:image/png;base64,{_png(figure)}" alt="{html.escape(alt)}">'


def _png(figure: "Figure") -> str:
    from matplotlib import pyplot

    buffer = io.BytesIO()
    # A white ground keeps the axes readable in a dark theme.
    figure.savefig(buffer, format="png", facecolor="white", bbox_inches="tight")
    # Left open, the figure would be shown a second time when the cell ends.
    pyplot.close(figure)
    return base64.b64encode(buffer.getvalue()).decode()
