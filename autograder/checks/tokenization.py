"""Checks for lab 01."""

from random import Random

from autograder.authoring import Part, call, check, run
from autograder.checks.tokenization_cases import (
    ACCENTED,
    BEYOND_ASCII,
    WORDS,
    any_words,
    encoding,
    fitting,
    ids,
    letters,
    pairs,
    phrase,
    price,
    repeats,
    splitting,
    texts_after,
    untied,
    words,
)
from wordlabs.labs.tokenization.data import PUNCTUATION, byte_tokens


@check()
def regex_tokenize(rng: Random) -> list[Part]:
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
                *(call(f"{phrase(rng, k)} ${price(rng)}, {price(rng)}.") for k in (1, 3)),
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


@check()
def Tokenizer(rng: Random) -> list[Part]:
    corpus = ["a a a b b c"]
    return [
        Part(
            "split gives lower-case words without punctuation",
            examples=[splitting("The tide!"), splitting("didn't  pay £7.50,well-known")],
            hidden=[
                *map(splitting, ["", "?! ...", "Café\tTOP_deck\n'fog'"]),
                splitting("".join(rng.choice(WORDS).title() + mark for mark in PUNCTUATION)),
            ],
        ),
        Part(
            "fit_on_texts ranks words by count, then by first appearance",
            examples=[
                fitting(["sun rain, rain"]),
                fitting(["c b", "a b"]),
                fitting(["a b b"], ["c c c"]),
                texts_after("fit_on_texts", ["Sun, rain"]),
            ],
            hidden=[
                fitting([]),
                fitting(["c b a", "", "a b c"]),
                fitting(["a b b"], ["a"]),
                texts_after("fit_on_texts", [phrase(rng, 3).title()]),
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
                fitting(untied(rng), num_words=2),
                encoding(corpus, ["", "c"]),
                texts_after("texts_to_sequences", ["A, b"], corpus),
                fitting(corpus, then="t.texts_to_sequences(['z c c c c'])\nt.word_index"),
                *(any_words(rng, num_words=k) for k in (None, 2, 5, 50)),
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
                fitting(untied(rng), oov_token="[UNK]"),
                fitting(corpus, corpus, oov_token="<oov>"),
                *(any_words(rng, num_words=k, oov_token="<unknown>") for k in (None, 2, 5)),
            ],
        ),
    ]


@check()
def pad_sequences(rng: Random) -> list[Part]:
    sides = ("pre", "post")
    return [
        Part(
            "pads short sequences, before or after",
            weight=2,
            examples=[call([[1], [2, 3, 4]]), call([[1, 2]], 4), call([[1], [2, 3]], 2, "post")],
            hidden=[
                *(call(ids(rng, 2, 5, 1), padding=side) for side in sides),
                *(call(ids(rng, 3, 1, 4), 6, side) for side in sides),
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
                call(ids(rng, 3, 1), maxlen=1),
                *(call(ids(rng, 7, 2, 4, 5), 4, pad, cut) for pad in sides for cut in sides),
            ],
        ),
        Part(
            "gives an array of integers, even for empty input",
            examples=[
                call([[], [5]]),
                run("pad_sequences([], 3).shape"),
                run("pad_sequences([]).shape"),
                run("np.issubdtype(pad_sequences([[5], [6, 7]]).dtype, np.integer)"),
            ],
            hidden=[
                run("pad_sequences([], padding='post').shape"),
                run("pad_sequences([[], []]).shape"),
                run(f"np.issubdtype(pad_sequences({ids(rng, 3, 1)}, 2).dtype, np.integer)"),
                *(call(ids(rng, 2, 0, 3), padding=side) for side in sides),
            ],
        ),
        Part(
            'refuses anything but "pre" and "post"',
            examples=[
                call([[1], [2, 3]], padding="left").raises(),
                call([[1]], truncating="end").raises(),
            ],
            hidden=[
                call(ids(rng, 2, 2), padding="both").raises(),
                call(ids(rng, 4), 2, truncating="POST").raises(),
                call([], 2, padding="").raises(),
                call(ids(rng, 2, 2), 2, "post", "post"),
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
    return [
        Part(
            "merges the commonest pair, then counts again",
            weight=2,
            examples=[call("xabyabzab", 1), call("abc,abc.ab", 2), call("aaa", 1), call("éé", 1)],
            hidden=[call("A a.A a,A aA ", 2), *(call(repeats(rng), k) for k in (1, 3))],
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
            hidden=[call("a", 2), call("abcd", 2), call(letters(rng, 1) * rng.randint(9, 29), 50)],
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
