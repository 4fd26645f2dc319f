"""What lab 01's cases are made from."""

from random import Random

from autograder.authoring import Trial, call, run
from wordlabs.labs.aspects import same_length
from wordlabs.labs.tokenization.rules import same_merged, same_tokens_with

WORDS = ["boat", "cliff", "dog", "fog", "gull", "horn", "pier", "rope", "sand", "tide", "wind"]
ACCENTED = ["café", "naïve", "señor", "über", "façade", "crêpe", "ångström"]
BEYOND_ASCII = [*ACCENTED, "море", "渡船", "£5", "⛴", "🐝"]


def words(rng: Random, length: int, choices: int = 4) -> list[str]:
    """Drawn from only a few words, so that some repeat."""
    return rng.choices(rng.sample(WORDS, choices), k=length)


def phrase(rng: Random, length: int, pool: list[str] = WORDS) -> str:
    return " ".join(rng.choices(pool, k=length))


def letters(rng: Random, length: int, alphabet: str = "abc") -> str:
    return "".join(rng.choices(alphabet, k=length))


def pairs(*spelled: str) -> list[tuple[bytes, bytes]]:
    """Merges from their spelling: "th e" is (b"th", b"e")."""
    return [(left.encode(), right.encode()) for left, right in map(str.split, spelled)]


def numbers(text: str) -> Trial:
    return call(text).judged_by(same_tokens_with, pattern=r"\d", noun="numbers")


def apostrophes(text: str) -> Trial:
    return call(text).judged_by(same_tokens_with, pattern=r"\w", noun="words")


def merging(tokens: list[bytes], pair: tuple[bytes, bytes]) -> Trial:
    """Judged by the merged tokens alone, so the others must be shorter than they are."""
    return call(tokens, pair).judged_by(same_merged, length=len(b"".join(pair)))


def stopping(text: str, num_merges: int) -> Trial:
    return call(text, num_merges).judged_by(same_length)


def splitting(text: str) -> Trial:
    return run(f"Tokenizer().split({text!r})")


def fitting(*batches: list[str], then: str = "t.word_index", **options: object) -> Trial:
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    fits = [f"t.fit_on_texts({texts!r})" for texts in batches]
    return run("\n".join([f"t = Tokenizer({arguments})", *fits, then]))


def splits_to_fit(text: str) -> Trial:
    """Fitting finds the words that the answer's own `split` does, right or wrong."""
    return fitting([text], then=f"set(t.word_index) == set(t.split({text!r}))")


def encoding(corpus: list[str], texts: list[str], **options: object) -> Trial:
    return fitting(corpus, then=f"t.texts_to_sequences({texts!r})", **options)


def price(rng: Random) -> str:
    return f"{rng.randrange(10**3, 10**8):,}.{rng.randrange(10, 100)}"


def untied(rng: Random) -> list[str]:
    """Counts fall in order of appearance, so that a slip in ranking costs only that part."""
    ranked = rng.sample(WORDS, 5)
    again = [word for count, word in enumerate(reversed(ranked)) for _ in range(count)]
    rng.shuffle(again)
    return [" ".join(ranked + again[:2]), " ".join(again[2:])]


def any_words(rng: Random, **options: object) -> Trial:
    """Fits on some of the words, and encodes all of them."""
    texts = [" ".join(rng.sample(WORDS, len(WORDS))), phrase(rng, 3)]
    return encoding(untied(rng), texts, **options)


def texts_after(method: str, texts: list[str], *batches: list[str]) -> Trial:
    """The caller's list once a method has had it. The probe watches only functions' arguments."""
    return fitting(*batches, then=f"texts = {texts!r}\nt.{method}(texts)\ntexts")


def ids(rng: Random, *lengths: int) -> list[list[int]]:
    return [rng.sample(range(1, 70_000), length) for length in lengths]


def repeats(rng: Random) -> str:
    """Four letters, each in a run of its own, so that no two pairs tie for first place."""
    return "".join(x * k for x, k in zip(rng.sample("klmnpq", 4), (3, 12, 5, 8), strict=True))
