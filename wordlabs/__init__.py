"""The student's kit: data, word vectors, visible checks and widgets."""

import os

from wordlabs.figures import show
from wordlabs.notebook import check, progress, ready, start

# Keras reads this once, when it is imported, and the labs use its torch back end.
os.environ["KERAS_BACKEND"] = "torch"

__all__ = ["check", "progress", "ready", "show", "start"]
