"""What is imported and tried out before a notebook's process is forked, to spare each the cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple


class Step(NamedTuple):
    """What one warm process adds to the one that it was forked from."""

    modules: tuple[str, ...]
    # A cell to run next: libraries leave much of their loading to their first use. It must start
    # no thread, and leave nothing that a notebook could tell from a new kernel.
    first_use: str = ""


_TORCH = """\
import torch
weights = torch.nn.Embedding(2, 2)(torch.tensor([0, 1]))
repr(torch.nn.functional.normalize(weights.detach() @ torch.ones(2, 2)).argsort())
"""
_KERAS = """\
import keras, numpy
from keras import layers
for middle in (layers.LSTM(2), layers.Flatten(), layers.GlobalAveragePooling1D()):
    model = keras.Sequential([keras.Input((2,)), layers.Embedding(3, 2), middle, layers.Dense(1)])
    model.compile("adam", "binary_crossentropy")
    model.compute_loss(y=keras.ops.ones((1, 1)), y_pred=model(numpy.array([[1, 2]])))
model.summary()
keras.utils.clear_session(free_memory=False)
"""
_PANDAS = """\
import pandas
pandas.Series(["a b"]).str.split().explode().value_counts().to_dict()
pandas.DataFrame([{"a": 1}, {"b": 2}]).fillna(0).sum().to_dict()
"""
_SKLEARN = """\
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(["one two"]).toarray()
"""
_FIGURE = "from matplotlib import pyplot; pyplot.plot([0, 1])"

# Libraries worth importing ahead when a notebook uses them. No other name from a submission is
# ever imported outside confinement.
_FOUNDATIONS = {
    "numpy": Step(("numpy", "numpy.random")),
    "torch": Step(("torch",), _TORCH),
    "keras": Step(("keras",), _KERAS),
}
_EXTRAS = {
    "pandas": Step(("pandas",), _PANDAS),
    "scipy": Step(("scipy.sparse",)),
    "matplotlib": Step(("matplotlib.pyplot",), _FIGURE),
    "sklearn": Step(("sklearn.feature_extraction.text", "sklearn.metrics"), _SKLEARN),
    "nltk": Step(("nltk",)),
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
    in_lab, named = surroundings.modules, surroundings.libraries
    wanted = top_level(in_lab) | named | {"numpy"}
    if "keras" in wanted:
        wanted |= {"torch"}
    had = {name for name, extra in _EXTRAS.items() if set(extra.modules) <= set(in_lab)}
    first_uses = [extra.first_use for name, extra in _EXTRAS.items() if name in had]
    if "wordlabs.vectors" in in_lab:
        # The kit keeps a set's words and their index for the next `load`.
        load = f"vectors.load({surroundings.vectors!r}).stoi"
        first_uses.append(f"from wordlabs import vectors; {load}")
    return (
        *(step for name, step in _FOUNDATIONS.items() if name in wanted),
        *([Step(in_lab, "\n".join(first_uses))] if in_lab else []),
        *(step for name, step in _EXTRAS.items() if name in named - had),
    )


def top_level(modules: Iterable[str]) -> frozenset[str]:
    return frozenset(name.partition(".")[0] for name in modules)
