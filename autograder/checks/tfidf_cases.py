"""What lab 03's cases are made from."""

from collections import Counter
from random import Random

from autograder.authoring import Trial, call, run
from wordlabs.labs.tfidf.rules import same_proportions

WORDS = (
    *("a", "i", "the", "and", "you", "we", "sea", "rope", "sail", "wind", "tide", "deck"),
    *("gale", "neon", "beat", "bass", "dance", "night", "heart", "light", "floor", "café"),
)
TAGS = ("[Intro]", "[Verse 2: Cook]", "[Pre-Chorus]", "[Hook: Lead & Crew]", "[Drums, fading!]")
TWO_BAGS = [{"a": 2, "b": 1}, {"b": 1, "c": 1}]
TWO_FULL_BAGS = [{"a": 2, "b": 1, "c": 0}, {"a": 0, "b": 1, "c": 1}]
THREE_BAGS = [
    {"row": 2, "the": 1, "boat": 1},
    {"rock": 1, "the": 1, "boat": 1},
    {"the": 1, "beat": 1},
]


def tokens(rng: Random, length: int) -> list[str]:
    return rng.choices(rng.sample(WORDS, length // 2 + 1), k=length)


def line(rng: Random) -> str:
    return " ".join(rng.sample(WORDS, rng.randint(2, 5)))


def lines(rng: Random, count: int, end: str = "") -> list[str]:
    return [line(rng) + end for _ in range(count)]


def punctuated(rng: Random) -> str:
    cases = (str.lower, str.title, str.upper)
    marks = ("", ",", ".", "'s", "?", "!", "...", "?!")
    return " ".join(rng.choice(cases)(word) + rng.choice(marks) for word in line(rng).split())


def lyrics(rng: Random, verses: int) -> list[str]:
    song = []
    for _ in range(verses):
        song += [rng.choice(TAGS), punctuated(rng), punctuated(rng), ""]
    return [text + "\n" for text in song[:-1]]


def bag(rng: Random, size: int) -> dict[str, int]:
    return {word: rng.randint(1, 9) for word in rng.sample(WORDS, size)}


def bags(rng: Random, count: int, most: int = 6) -> list[dict[str, int]]:
    """Overlapping bags. One word is in all of them, and one in only the last."""
    everywhere, rare, *others = rng.sample(WORDS, count + 5)
    chosen = [[everywhere, *rng.sample(others, rng.randint(1, 4))] for _ in range(count)]
    chosen[-1].append(rare)
    return [
        {word: rng.randint(1, most) for word in rng.sample(words, len(words))} for words in chosen
    ]


def with_zeros(bows: list[dict[str, int]]) -> list[dict[str, int]]:
    zeros = {word: 0 for bow in bows for word in bow}
    return [zeros | bow for bow in bows]


def first_has_all(bows: list[dict[str, int]]) -> list[dict[str, int]]:
    return [{word: count for bow in bows for word, count in bow.items()}, *bows]


def from_files(texts: list[str], argument: str = "paths") -> Trial:
    files = {f"{number}.txt": text for number, text in enumerate(texts, start=1)}
    return run(
        "from wordlabs.labs.tfidf.probes import saved_as_files\n"
        f"with saved_as_files({files!r}) as paths:\n"
        f"    result = vectorize_files({argument})\n"
        "result"
    )


def weighted(rng: Random, size: int) -> dict[str, float]:
    """Words with weights that all differ."""
    weights = [thousandths / 1000 for thousandths in rng.sample(range(1, 1000), size)]
    return dict(zip(rng.sample(WORDS, size), weights, strict=True))


def searching(rng: Random, size: int, repeats: int = 1) -> Trial:
    """One word, whose weight cancels out, on three documents that list words in any order."""
    idf = {word: round(0.1 + 3 * weight, 2) for word, weight in weighted(rng, size).items()}
    vectors = []
    for _ in range(3):
        counts = Counter([*idf, *rng.choices(list(idf), k=size)])
        order = rng.sample(list(idf), size)
        vectors.append({word: round(counts[word] / size * idf[word], 3) for word in order})
    return call([rng.choice(list(idf))] * repeats, vectors, idf)


def weighing_query(query: list[str], idf: dict[str, float]) -> Trial:
    """A document for each word, heaviest first, so that the scores show the query's vector."""
    heaviest = sorted(idf, key=lambda word: -query.count(word) * idf[word])
    vectors = [{word: float(word == only) for word in idf} for only in heaviest]
    return call(query, vectors, idf).judged_by(same_proportions)
