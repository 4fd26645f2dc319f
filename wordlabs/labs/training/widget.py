"""Words moving as training goes on."""

from collections.abc import Callable
from functools import cache

import ipywidgets

from wordlabs.figures import as_html
from wordlabs.labs.training.corpus import PAIRS, analogy_questions
from wordlabs.labs.training.explore import analogies_solved
from wordlabs.labs.training.model import Run
from wordlabs.labs.training.plots import word_map
from wordlabs.vectors import WordVectors
from wordlabs.widgets import live


def moving_words(train: Callable[[], Run], epochs: int) -> ipywidgets.VBox:
    """A slider over the `epochs` epochs of `train()`, which is run once."""
    trained = cache(train)

    def render(kind: str, epoch: int) -> str:
        run = trained()
        solved = analogies_solved(WordVectors(run.words, run.snapshots[epoch]))
        loss = f"Loss {run.losses[epoch - 1]:.2f}" if epoch else "Not trained yet"
        alt = f"The pairs of {kind} after {epoch} epochs, each joined by an arrow."
        return f"<p>{loss}; {solved} of {len(analogy_questions())} analogies solved.</p>" + as_html(
            word_map(run, kind, [epoch]), alt
        )

    return live(
        render,
        kind=ipywidgets.Dropdown(options=list(PAIRS), value="animals", description="Words"),
        epoch=ipywidgets.IntSlider(0, max=epochs, description="Epoch"),
    )
