"""What is imported and tried out before a notebook's process is forked, to spare each the cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

# Modules to import, and then a cell to run, as libraries leave much to their first use.
Step = tuple[tuple[str, ...], str]

_FIRST_FIGURE = "from matplotlib import pyplot; pyplot.plot([0, 1])"
_FIRST_MODELS = """\
import keras, numpy
from keras import layers
for summary in (layers.LSTM(2), layers.Flatten(), layers.GlobalAveragePooling1D()):
    model = keras.Sequential([keras.Input((2,)), layers.Embedding(3, 2), summary, layers.Dense(1)])
    model.compile("adam", "binary_crossentropy")
    model.compute_loss(y=keras.ops.ones((1, 1)), y_pred=model(numpy.array([[1, 2]])))
model.summary()
keras.utils.clear_session(free_memory=False)
"""
_FIRST_USE = {"matplotlib.pyplot": _FIRST_FIGURE, "keras": _FIRST_MODELS}

# Libraries worth importing ahead when a notebook uses them, and what to import for each. No other
# name from a submission is ever imported outside confinement.
_FOUNDATIONS = {"numpy": ("numpy", "numpy.random"), "torch": ("torch",), "keras": ("keras",)}
_EXTRAS = {
    "pandas": ("pandas",),
    "scipy": ("scipy.sparse",),
    "matplotlib": ("matplotlib.pyplot",),
    "sklearn": ("sklearn.feature_extraction.text", "sklearn.metrics"),
    "nltk": ("nltk",),
}


@dataclass(frozen=True)
class Surroundings:
    """What a notebook's process finds ready."""

    vectors: str = "starter"
    # Every module that the lab's reference was seen to import.
    modules: tuple[str, ...] = ()
    # Top-level packages that this notebook names.
    libraries: frozenset[str] = frozenset()
    # Whether it may serve on Unix sockets, as a Jupyter kernel must.
    may_listen: bool = False


@lru_cache(maxsize=256)
def steps(surroundings: Surroundings) -> tuple[Step, ...]:
    """The way down the tree. It depends on this notebook alone, never on who came before."""
    wanted = top_level(surroundings.modules) | surroundings.libraries | {"numpy"}
    if "keras" in wanted:
        wanted |= {"torch"}
    found = [_step(modules) for name, modules in _FOUNDATIONS.items() if name in wanted]
    if own := surroundings.modules:
        found.append((own, _first_use_in_lab(surroundings)))
    found += [
        _step(modules)
        for name, modules in _EXTRAS.items()
        if name in surroundings.libraries and not set(modules) <= set(own)
    ]
    return tuple(found)


def _step(modules: tuple[str, ...]) -> Step:
    return modules, _FIRST_USE.get(modules[0], "")


def _first_use_in_lab(surroundings: Surroundings) -> str:
    lines = [_FIRST_FIGURE] * ("matplotlib.pyplot" in surroundings.modules)
    if "wordlabs.vectors" in surroundings.modules:
        # The kit keeps a set's words and their index for the next `load`.
        lines.append(
            f"from wordlabs.vectors import load; rows = load({surroundings.vectors!r}).stoi"
        )
    return "\n".join(lines)


def top_level(modules: Iterable[str]) -> frozenset[str]:
    return frozenset(name.partition(".")[0] for name in modules)
