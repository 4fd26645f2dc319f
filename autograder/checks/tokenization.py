"""Checks for lab 01."""

from random import Random

from autograder.authoring import Part, call, check, run
from autograder.checks.tokenization_bpe import bpe_decode, bpe_encode, merge_pair, train_bpe
from autograder.checks.tokenization_cases import (
    ACCENTED,
    WORDS,
    any_words,
    apostrophes,
    encoding,
    fitting,
    ids,
    letters,
    numbers,
    phrase,
    price,
    splits_to_fit,
    splitting,
    texts_after,
    untied,
    words,
)
from wordlabs.labs.aspects import not_empty, same_length, same_shape
from wordlabs.labs.tokenization.data import PUNCTUATION, byte_tokens
from wordlabs.labs.tokenization.rules import same_counts

__all__ = ["bpe_decode", "bpe_encode", "merge_pair", "train_bpe"]


@check()
def regex_tokenize(rng: Random) -> list[Part]:
    return [
        Part(
            "gives lower-case words, and each mark on its own",
            weight=2,
            examples=[call("The tide, the wind"), call("Fog?!  Café\nno.go"), call("")],
            hidden=[
                call(" \t\n"),
                call("well-known ' (Море) top_deck b12 yes,no"),
                *(call(phrase(rng, k).title() + letters(rng, 3, "!?;:.")) for k in (2, 6)),
            ],
        ),
        Part(
            "keeps each number whole, and apart from what is next to it",
            examples=[*map(numbers, ["only £12.50.", "1,200,000 or 3, 4", "7am or 6:30"])],
            hidden=[
                numbers("1..2 .5 8 9 10-4"),
                *(numbers(f"{phrase(rng, k)} ${price(rng)}, {price(rng)}.") for k in (1, 3)),
            ],
        ),
        Part(
            "keeps apostrophes only inside words",
            examples=[apostrophes("it didn't sail"), apostrophes("the 'dogs' fo'c'sle")],
            hidden=[
                apostrophes("a''b ' rock'n'roll"),
                *(apostrophes(f"'{phrase(rng, k)}'s {phrase(rng, k)}'") for k in (1, 3)),
            ],
        ),
    ]


@check(exact_types=True)
def ngrams(rng: Random) -> list[Part]:
    proper = call(words(rng, 4), 1).judged_by(not_empty)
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
            hidden=[call([], 1), call(words(rng, 2), 6), proper],
        ),
        Part(
            "refuses n below 1",
            examples=[call(["a", "b"], 0).raises()],
            hidden=[call(words(rng, 3), -2).raises(), call([], 0).raises(), proper],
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
            examples=[call(["a", "b", "a", "b"], 2).judged_by(same_counts)],
            hidden=[
                call(tokens, n).judged_by(same_counts)
                for tokens, n in ((["a"] * 4, 3), (words(rng, 12, 3), 2), (words(rng, 6) * 2, 3))
            ],
        ),
        Part(
            "copes with short and empty lists",
            examples=[call(tokens, 3).judged_by(same_length) for tokens in (["a"], [])],
            hidden=[call(rng.sample(WORDS, k), 5).judged_by(same_length) for k in (1, 2, 3)],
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
                fitting(["sun rain rain"]),
                splits_to_fit("Sun, rain!"),
                fitting(["c b", "a b"]),
                fitting(["a b b"], ["c c c"]),
                texts_after("fit_on_texts", ["Sun, rain"]),
            ],
            hidden=[
                fitting([]),
                fitting(["c b a", "a b c"]),
                *map(splits_to_fit, ["", f"{phrase(rng, 3).title()}; well-known"]),
                fitting(["a b b"], ["a"]),
                texts_after("fit_on_texts", [phrase(rng, 3).title()]),
                *(fitting([phrase(rng, 6) for _ in range(k)]) for k in (1, 4)),
                fitting([phrase(rng, 8)], [phrase(rng, 8), phrase(rng, 5)]),
            ],
        ),
        Part(
            "texts_to_sequences gives the right ids, with and without num_words",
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
            "oov_token takes id 1, and stands in for just the words that have no id to use",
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
                call([[1, 2, 3]], 2, padding="post"),
            ],
            hidden=[
                call(ids(rng, 3, 1), maxlen=1),
                *(
                    run(f"pad_sequences({ids(rng, 2, 7, 4, 5)}, 4, {pad!r}, {cut!r})[1:]")
                    for pad in sides
                    for cut in sides
                ),
            ],
        ),
        Part(
            "gives an array of integers, of the right shape even for empty input",
            examples=[
                call([[], [5]]),
                call([], 3).judged_by(same_shape),
                call([]).judged_by(same_shape),
                run("np.issubdtype(pad_sequences([[5], [6, 7]]).dtype, np.integer)"),
            ],
            hidden=[
                call([], padding="post").judged_by(same_shape),
                call([[], []]).judged_by(same_shape),
                run(f"np.issubdtype(pad_sequences({ids(rng, 3, 1)}, 2).dtype, np.integer)"),
                *(call(ids(rng, 3, 0, 3), padding=side) for side in sides),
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
                call(ids(rng, 2, 2), 2, "post", "post").judged_by(not_empty),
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
            hidden=[call(f"ﬁve Ｂ ① {phrase(rng, 2).upper()}"), call(f"№20 {phrase(rng, 2)} groß")],
        ),
        Part(
            "keeps everything else",
            examples=[call("море, £5 🐝"), call("")],
            hidden=[call(f" {phrase(rng, 2)}\n\t渡船  ø?! "), call(f"{phrase(rng, 3)} ⛴")],
        ),
    ]
