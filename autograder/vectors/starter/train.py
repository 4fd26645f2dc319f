"""Lab 06's reference functions, run at a larger scale."""

import numpy as np
import torch
from rich.progress import track

from solutions import training
from wordlabs.labs.training.corpus import encode
from wordlabs.labs.training.model import Batch, GloVe, shuffled_batches

# As float16, with the words, this just fits in the kit's 5 MB.
WORDS = 29_000
DIMENSIONS = 80

MIN_COUNT = 5
WINDOW = 10
X_MAX = 10
BATCH_SIZE = 65_536
LEARNING_RATE = 0.1
EPOCHS = 20


def train(passages: list[list[str]]) -> tuple[list[str], np.ndarray]:
    """The commonest words, commonest first, and their GloVe vectors."""
    words = training.build_vocabulary(passages, MIN_COUNT)[:WORDS]
    table = training.count_cooccurrences(encode(passages, words), len(words), WINDOW)

    model = GloVe.untrained(len(words), DIMENSIONS)
    optimizer = torch.optim.Adagrad(
        model.parameters(),
        lr=LEARNING_RATE,
        # From 0, AdaGrad's first step is full-sized however slight the evidence, which fills rare
        # words with noise. The loss is a mean, so squared gradients shrink with the batch squared.
        initial_accumulator_value=0.1 / BATCH_SIZE**2,
        fused=True,
    )

    def batch_loss(batch: Batch) -> torch.Tensor:
        guesses = training.predict_log_counts(model, batch.rows, batch.columns)
        return training.glove_loss(guesses, batch.counts, X_MAX)

    for epoch in track(range(EPOCHS), description=f"Fitting {table.nnz:,} counts"):
        batches = shuffled_batches(table, BATCH_SIZE, seed=epoch)
        print(f"Epoch {epoch + 1}: loss {training.train_epoch(batches, batch_loss, optimizer):.4f}")
    return words, training.final_vectors(model)
