"""Checks for lab 01's section on byte-pair encoding."""

from random import Random

from autograder.authoring import Part, call, check
from autograder.checks.tokenization_cases import (
    BEYOND_ASCII,
    letters,
    merging,
    pairs,
    phrase,
    repeats,
    stopping,
    words,
)
from wordlabs.labs.tokenization.data import byte_tokens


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
                call([a + b, c, b" ", a + b, c], (a + b, c)),
                *(call(byte_tokens(letters(rng, k) + "ca"), (c, a)) for k in (6, 25)),
            ],
        ),
        Part(
            "takes a run of equal tokens two at a time, using none twice",
            examples=[merging([a, a, a, c], (a, a))],
            hidden=[
                merging([b, b, b, b, c], (b, b)),
                *(merging(byte_tokens(letters(rng, k, "aab") + "baac"), (a, a)) for k in (7, 20)),
            ],
        ),
        Part(
            "compares whole tokens",
            examples=[
                merging([a + b, c, a, b + c], (a + b, c)),
                merging([c + a, b + c], (a, b + c)),
            ],
            hidden=[
                merging([a + b, a, *rng.choices([b, c, a + b], k=9), a, b + a, c], (a, b + a)),
                merging([c + a, b + c, c + c, a, b + c, b], (a, b + c)),
                merging([a, b" ", b, b" ", a], (b" ", b)),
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
                call("".join(rng.sample("klnp", 4)) * 2, 1),
                *(
                    call(f"{pair}.yz,ab;ab:yz!{pair}", 1)
                    for pair in rng.sample(["cd", "kl", "rs"], 2)
                ),
            ],
        ),
        Part(
            "stops when no pair repeats, or after num_merges",
            examples=[stopping("abab", 5), stopping("", 3), stopping("abab", 0)],
            hidden=[
                *(stopping(text, 9) for text in ("a", "abcd", "klmnpq"[: rng.randint(3, 6)] * 2)),
                stopping(repeats(rng), 2),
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
                call("café", [(b"\xc3", b"\xa9")]),
                *(
                    call(letters(rng, k), pairs("c a", "a b", "b b", "ca b", "ab c", "c ab"))
                    for k in (10, 40)
                ),
            ],
        ),
        Part(
            "starts from the bytes of any text, and loses none",
            examples=[call("Hé !", pairs("t h")), call("ok", []), call("", pairs("t h"))],
            hidden=[
                call(f" {phrase(rng, 3, BEYOND_ASCII)} Café\n", pairs("q q")),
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
