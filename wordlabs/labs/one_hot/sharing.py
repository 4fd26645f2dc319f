"""How many words share a hash bucket: as measured, and as chance predicts."""

from collections.abc import Callable

SharedBuckets = dict[int, list[str]]
Collisions = Callable[[list[str], int], SharedBuckets]

BUCKET_COUNTS = [10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000]


def words_sharing(shared: SharedBuckets) -> int:
    """Return how many words are in the shared buckets."""
    return sum(len(words) for words in shared.values())


def by_chance(n_words: int, n_buckets: float) -> float:
    """Return the chance that a word has company, if each word's bucket is drawn at random."""
    return 1 - (1 - 1 / n_buckets) ** (n_words - 1)
