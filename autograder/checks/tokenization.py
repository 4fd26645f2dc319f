"""Checks for lab 01."""

from random import Random

from autograder.authoring import Part, Trial, call, check, run
from wordlabs.labs.tokenization.data import PUNCTUATION, byte_tokens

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


@check()
def regex_tokenize(rng: Random) -> list[Part]:
    def price() -> str:
        return f"{rng.randrange(10**3, 10**8):,}.{rng.randrange(10, 100)}"

    return [
        Part(
            "gives lower-case words, and each mark on its own",
            weight=2,
            examples=[call("The tide, the wind"), call("Fog?!  Café\nshut"), call("")],
            hidden=[
                call(" \t\n"),
                call("well-known (Море) top_deck"),
                *(call(phrase(rng, k).title() + letters(rng, 3, "!?;:.")) for k in (2, 6)),
            ],
        ),
        Part(
            "keeps numbers whole",
            examples=[call("only £12.50."), call("1,200,000 or 3, 4"), call("no.go at 7am")],
            hidden=[
                call("1..2 .5 6:30 8 9 b12 yes,no"),
                *(call(f"{phrase(rng, k)} ${price()}, {price()}.") for k in (1, 3)),
            ],
        ),
        Part(
            "keeps apostrophes only inside words",
            examples=[call("it didn't sail"), call("the 'dogs' fo'c'sle")],
            hidden=[
                call("a''b ' rock'n'roll"),
                *(call(f"'{phrase(rng, k)}'s {phrase(rng, k)}'") for k in (1, 3)),
            ],
        ),
    ]


@check(exact_types=True)
def ngrams(rng: Random) -> list[Part]:
    return [
        Part(
            "lists every window as a tuple, in order",
            weight=3,
            examples=[call(["a", "b", "c"], 2), call(["b", "a", "b"], 1)],
            hidden=[
                call(["a", "a", "a", "a"], 2),
                *(call(words(rng, k), n) for k, n in ((3, 3), (6, 3), (12, 2), (12, 5))),
                call(byte_tokens(letters(rng, 5)), 2),
            ],
        ),
        Part(
            "gives nothing when the window does not fit",
            examples=[call(["a", "b"], 3)],
            hidden=[call([], 1), call(words(rng, 2), 6), call(words(rng, 4), 4)],
        ),
        Part(
            "refuses n below 1",
            examples=[call(["a", "b"], 0).raises()],
            hidden=[call(words(rng, 3), -2).raises(), call([], 0).raises(), call(words(rng, 3), 1)],
        ),
    ]


@check()
def bag_of_ngrams(rng: Random) -> list[Part]:
    return [
        Part(
            "holds every size from 1 to n",
            examples=[call(["a", "b"], 2), call(["a", "b", "c"], 3)],
            hidden=[call(rng.sample(WORDS, k), n) for k, n in ((3, 1), (5, 2), (7, 4))],
        ),
        Part(
            "counts repeats",
            examples=[call(["a", "b", "a", "b"], 2)],
            hidden=[call(["a"] * 4, 3), *(call(words(rng, 12, 3), n) for n in (1, 2, 3))],
        ),
        Part(
            "copes with short and empty lists",
            examples=[call(["a"], 3), call([], 2)],
            hidden=[call(rng.sample(WORDS, k), 5) for k in (1, 2, 3)],
        ),
    ]


def splitting(text: str) -> Trial:
    return run(f"Tokenizer().split({text!r})")


def fitting(*batches: list[str], then: str = "t.word_index", **options: object) -> Trial:
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    fits = [f"t.fit_on_texts({texts!r})" for texts in batches]
    return run("\n".join([f"t = Tokenizer({arguments})", *fits, then]))


def encoding(corpus: list[str], texts: list[str], **options: object) -> Trial:
    return fitting(corpus, then=f"t.texts_to_sequences({texts!r})", **options)


@check()
def Tokenizer(rng: Random) -> list[Part]:
    def untied() -> list[str]:
        """No two counts are equal, so that a slip over ties costs only the part on ranking."""
        tokens = [word for count, word in enumerate(rng.sample(WORDS, 5)) for _ in range(count + 1)]
        rng.shuffle(tokens)
        return [" ".join(tokens[:7]), " ".join(tokens[7:])]

    def every_word() -> list[str]:
        return [" ".join(rng.sample(WORDS, len(WORDS))), phrase(rng, 3)]

    corpus = ["a a a b b c"]
    return [
        Part(
            "split gives lower-case words without punctuation",
            examples=[splitting("The tide!"), splitting("didn't  pay £7.50,well-known")],
            hidden=[
                splitting(""),
                splitting("?! ..."),
                splitting("Café\tTOP_deck\n'fog'"),
                splitting("".join(rng.choice(WORDS).title() + mark for mark in PUNCTUATION)),
            ],
        ),
        Part(
            "fit_on_texts ranks words by count, then by first appearance",
            examples=[
                fitting(["sun rain, rain"]),
                fitting(["c b", "a b"]),
                fitting(["a b b"], ["c c c"]),
                fitting(then="texts = ['Sun, rain']\nt.fit_on_texts(texts)\ntexts"),
            ],
            hidden=[
                fitting([]),
                fitting(["c b a", "", "a b c"]),
                fitting(["a b b"], ["a"]),
                *(fitting([phrase(rng, 6) for _ in range(k)]) for k in (1, 4)),
                fitting([phrase(rng, 8)], [phrase(rng, 8), phrase(rng, 5)]),
            ],
        ),
        Part(
            "texts_to_sequences leaves out unknown words, and ids from num_words up",
            examples=[
                encoding(corpus, ["c a, b a", "b z", "z"]),
                encoding(corpus, ["c b a a a"], num_words=3),
                fitting(corpus, num_words=3),
            ],
            hidden=[
                encoding(corpus, []),
                encoding(corpus, ["", "c"]),
                fitting(corpus, then="texts = ['A, b']\nt.texts_to_sequences(texts)\ntexts"),
                fitting(corpus, then="t.texts_to_sequences(['z c c c c'])\nt.word_index"),
                *(encoding(untied(), every_word(), num_words=k) for k in (None, 2, 5, 50)),
            ],
        ),
        Part(
            "oov_token takes id 1 and stands in for those words",
            examples=[
                fitting(corpus, oov_token="<oov>"),
                encoding(corpus, ["a z c"], oov_token="<oov>"),
                encoding(corpus, ["a b c"], num_words=3, oov_token="<oov>"),
            ],
            hidden=[
                fitting(untied(), oov_token="[UNK]"),
                fitting(corpus, corpus, oov_token="<oov>"),
                *(
                    encoding(untied(), every_word(), num_words=k, oov_token="<unknown>")
                    for k in (None, 2, 5)
                ),
            ],
        ),
    ]


@check()
def pad_sequences(rng: Random) -> list[Part]:
    def ids(*lengths: int) -> list[list[int]]:
        return [rng.sample(range(1, 70_000), length) for length in lengths]

    sides = ("pre", "post")
    return [
        Part(
            "pads short sequences, before or after",
            weight=2,
            examples=[
                call([[1], [2, 3, 4]]),
                call([[1, 2]], 4),
                call([[1], [2, 3]], padding="post"),
            ],
            hidden=[
                *(call(ids(2, 5, 1), padding=side) for side in sides),
                *(call(ids(3, 1, 4), 6, side) for side in sides),
            ],
        ),
        Part(
            "truncates long sequences, at the start or the end",
            weight=2,
            examples=[
                call([[1, 2, 3]], 2),
                call([[1, 2, 3]], 2, truncating="post"),
                call([[1, 2, 3], [4]], 2, padding="post"),
            ],
            hidden=[
                call(ids(3, 1), maxlen=1),
                *(call(ids(7, 2, 4, 5), 4, pad, cut) for pad in sides for cut in sides),
            ],
        ),
        Part(
            "gives an array of integers, even for empty input",
            examples=[
                call([[], [5]]),
                run("pad_sequences([], 3).shape"),
                run("np.issubdtype(pad_sequences([[5], [6, 7]]).dtype, np.integer)"),
            ],
            hidden=[
                run("pad_sequences([]).shape"),
                run("pad_sequences([[], []]).shape"),
                *(call(ids(2, 0, 3), padding=side) for side in sides),
            ],
        ),
        Part(
            'refuses anything but "pre" and "post"',
            examples=[
                call([[1], [2, 3]], padding="left").raises(),
                call([[1]], truncating="end").raises(),
            ],
            hidden=[
                call(ids(2, 2), padding="both").raises(),
                call(ids(4), 2, truncating="POST").raises(),
                call([], 2, padding="").raises(),
                call(ids(2, 2), 2, "post", "post"),
            ],
        ),
    ]


@check()
def fold_text(rng: Random) -> list[Part]:
    return [
        Part(
            "drops accents, however they are stored",
            examples=[call("café"), run(r"fold_text('cafe\u0301')")],
            hidden=[call("tiếng việt"), *(call(phrase(rng, k, ACCENTED)) for k in (2, 5))],
        ),
        Part(
            "folds case and look-alikes",
            examples=[call("Straße"), call("x²"), call("Ferry™")],
            hidden=[call(f"ﬁve Ｂ ① {phrase(rng, 2).upper()}"), call(f"20℃ {phrase(rng, 2)} groß")],
        ),
        Part(
            "keeps everything else",
            examples=[call("море, £5 🐝"), call("")],
            hidden=[call(f" {phrase(rng, 2)}\n\t渡船  ø?! "), call(f"{phrase(rng, 3)} ⛴")],
        ),
    ]


@check()
def merge_pair(rng: Random) -> list[Part]:
    a, b, c = byte_tokens("abc")
    return [
        Part(
            "joins every occurrence and keeps the rest",
            weight=2,
            examples=[call([a, b, c], (a, b)), call([a, b, b, a, b], (a, b)), call([], (a, b))],
            hidden=[
                call([a], (a, b)),
                call([b, a], (a, b)),
                call([a, a, b, a], (a, b)),
                *(call(byte_tokens(letters(rng, k) + "ca"), (c, a)) for k in (6, 25)),
            ],
        ),
        Part(
            "uses no token twice",
            examples=[call([a, a, a], (a, a))],
            hidden=[
                call([b] * 4, (b, b)),
                *(call(byte_tokens(letters(rng, k, "aab") + "baa"), (a, a)) for k in (7, 20)),
            ],
        ),
        Part(
            "compares whole tokens",
            examples=[call([a + b, c, a, b + c], (a + b, c)), call([c + a, b], (a, b))],
            hidden=[
                call([a, b" ", b, b" ", b" ", a], (b" ", b)),
                call([*rng.choices([a, b, a + b, b + a], k=20), a, b + a], (a, b + a)),
            ],
        ),
    ]


@check()
def train_bpe(rng: Random) -> list[Part]:
    def repeats() -> str:
        """Four letters, each in a run of its own, so that no two pairs tie for first place."""
        return "".join(x * k for x, k in zip(rng.sample("klmnpq", 4), (3, 12, 5, 8), strict=True))

    return [
        Part(
            "merges the commonest pair, then counts again",
            weight=2,
            examples=[call("xabyabzab", 1), call("abc,abc.ab", 2), call("aaa", 1), call("éé", 1)],
            hidden=[call("A a.A a,A aA ", 2), *(call(repeats(), k) for k in (1, 3))],
        ),
        Part(
            "breaks ties by first appearance",
            examples=[call("mn.yz,ab;ab:yz!mn", 1)],
            hidden=[
                *(call(letters(rng, k), k // 10) for k in (20, 40)),
                call(phrase(rng, 6, BEYOND_ASCII) * 2, 8),
            ],
        ),
        Part(
            "stops when no pair repeats, or after num_merges",
            examples=[call("abab", 5), call("", 3), call("abab", 0)],
            hidden=[
                call("a", 2),
                call("abcd", 2),
                call(rng.choice("klmn") * rng.randrange(9, 30), 50),
            ],
        ),
    ]


@check()
def bpe_encode(rng: Random) -> list[Part]:
    return [
        Part(
            "applies the merges in the order given",
            weight=2,
            examples=[
                call("then", pairs("t h", "th e")),
                call("abc", pairs("b c", "a b")),
                call("abc", pairs("a b", "b c", "a bc")),
            ],
            hidden=[
                call("aaaaa", pairs("a a", "aa aa")),
                *(
                    call(letters(rng, k), pairs("c a", "a b", "b b", "ca b", "ab c", "c ab"))
                    for k in (10, 40)
                ),
            ],
        ),
        Part(
            "loses nothing, whatever the text",
            examples=[call("Hé !", pairs("t h")), call("ok", []), call("", pairs("t h"))],
            hidden=[
                call(f" {phrase(rng, 3, BEYOND_ASCII)} Café\n", [(b"\xc3", b"\xa9")]),
                call(phrase(rng, 2).title(), []),
            ],
        ),
    ]


@check()
def bpe_decode(rng: Random) -> list[Part]:
    return [
        Part(
            "gives back the text, with its spaces as they were",
            examples=[call([b"the", b"n"]), call([b"A ", b"bee", b" "]), call([])],
            hidden=[call([f" {word}\n".encode() for word in words(rng, k)]) for k in (1, 5)],
        ),
        Part(
            "reunites the bytes of a character",
            examples=[call([b"caf", b"\xc3", b"\xa9"])],
            hidden=[call(byte_tokens(phrase(rng, k, BEYOND_ASCII))) for k in (1, 4)],
        ),
    ]
