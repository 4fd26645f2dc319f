"""Word vectors: the course's set, its neighbours and its analogies."""

from wordlabs.vectors.analogies import Score, score_analogies, solve_analogies
from wordlabs.vectors.sets import STARTER, current_name, files, load
from wordlabs.vectors.starter import save_starter
from wordlabs.vectors.table import Table, WordVectors

__all__ = [
    "STARTER",
    "Score",
    "Table",
    "WordVectors",
    "current_name",
    "files",
    "load",
    "save_starter",
    "score_analogies",
    "solve_analogies",
]
