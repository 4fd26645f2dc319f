"""The student's kit: data, word vectors, visible checks and widgets."""

import os

from wordlabs.figures import show
from wordlabs.notebook import check, progress, ready, start

# Keras reads this once, when it is imported, and the labs use its torch back end.
os.environ["KERAS_BACKEND"] = "torch"
# It would take any GPU, where the labs would print other numbers, and their models are tiny.
os.environ["KERAS_TORCH_DEVICE"] = "cpu"

__all__ = ["check", "progress", "ready", "show", "start"]
