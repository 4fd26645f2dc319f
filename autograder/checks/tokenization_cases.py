"""What lab 01's cases are made from."""

from random import Random

from autograder.authoring import Trial, run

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


def splitting(text: str) -> Trial:
    return run(f"Tokenizer().split({text!r})")


def fitting(*batches: list[str], then: str = "t.word_index", **options: object) -> Trial:
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    fits = [f"t.fit_on_texts({texts!r})" for texts in batches]
    return run("\n".join([f"t = Tokenizer({arguments})", *fits, then]))


def encoding(corpus: list[str], texts: list[str], **options: object) -> Trial:
    return fitting(corpus, then=f"t.texts_to_sequences({texts!r})", **options)


def price(rng: Random) -> str:
    return f"{rng.randrange(10**3, 10**8):,}.{rng.randrange(10, 100)}"


def untied(rng: Random) -> list[str]:
    """No two counts are equal, so that a slip over ties costs only the part on ranking."""
    tokens = [word for count, word in enumerate(rng.sample(WORDS, 5)) for _ in range(count + 1)]
    rng.shuffle(tokens)
    return [" ".join(tokens[:7]), " ".join(tokens[7:])]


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
