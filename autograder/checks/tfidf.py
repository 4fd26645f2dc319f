"""Checks for lab 03: TF-IDF.

The first six exercises are well known, so their cases keep to what every fair reading of the task
agrees on: no brackets outside tags, no hyphens in tokens, no empty `vocab`, and no 0 / 0.
"""

from random import Random

from autograder.authoring import Part, call, check
from autograder.checks.tfidf_cases import (
    TAGS,
    THREE_BAGS,
    TWO_BAGS,
    TWO_FULL_BAGS,
    WORDS,
    bag,
    bags,
    from_files,
    line,
    lines,
    lyrics,
    punctuated,
    searching,
    tokens,
    weighted,
    with_zeros,
)
from wordlabs.labs.tfidf import rules


@check()
def clean_song(rng: Random) -> list[Part]:
    blanks = rules.same_but_for_blank_lines
    return [
        Part(
            "drops the tags",
            weight=2,
            examples=[
                call(["[Chorus: Crew]\n", "row the boat"]),
                call(["[Intro]\n", "[Bridge]\n", "the beat"]),
            ],
            hidden=[
                call([]),
                call([f"{tag}\n" for tag in TAGS]),
                call(["sing the chorus", "sing the chorus", "verse 1", rng.choice(TAGS)]),
                call([f"{rng.choice(TAGS)}\n", *lines(rng, 2), *TAGS, *lines(rng, 3)]),
            ],
        ),
        Part(
            "lowers the case, and removes the five marks and no others",
            weight=2,
            examples=[call(["Row, boys! It's late. Ready?"]), call(["Heave-ho"])],
            hidden=[
                call(["'Tis MORNIN', CAFÉ... No?! No, no!"]),
                call(["A well-worn rope, 40 years old"]),
                call([punctuated(rng) for _ in range(4)]),
            ],
        ),
        Part(
            "removes the line ends",
            weight=1,
            examples=[call(["row on\n", "the beat"])],
            hidden=[call(["neon\n", "neon"]), call(lines(rng, 4, end="\n"))],
        ),
        Part(
            "cleans a whole song",
            weight=1,
            examples=[call(["Row on!\n", "\n", "[Chorus]\n", "The beat.\n"]).judged_by(blanks)],
            hidden=[call(lyrics(rng, verses)).judged_by(blanks) for verses in (2, 4)],
        ),
    ]


@check()
def tokenize(rng: Random) -> list[Part]:
    return [
        Part(
            "splits a line into its words",
            weight=1,
            examples=[call(["row row the boat"])],
            hidden=[call(["i"]), *(call([" ".join(tokens(rng, k))]) for k in (4, 9))],
        ),
        Part(
            "gives one list, and keeps the words of different lines apart",
            weight=2,
            examples=[call(["row the boat", "rock the boat"])],
            hidden=[call(["sea", "sea"]), *(call(lines(rng, count)) for count in (3, 6))],
        ),
        Part(
            "makes no empty words from blank lines or extra spaces",
            weight=1,
            examples=[call(["", "the  beat"])],
            hidden=[call([]), call(["", ""]), call(["", f" {line(rng)}  {line(rng)} ", ""])],
        ),
    ]


@check()
def count_vectorize(rng: Random) -> list[Part]:
    song = tokens(rng, 12)
    present = list(dict.fromkeys(song))
    return [
        Part(
            "counts each word",
            weight=2,
            examples=[call(["row", "row", "the", "boat"]), call(["the", "heartbeat", "beat"])],
            hidden=[call([]), call(["a", "sea", "seas", "a"]), call(song), call(tokens(rng, 30))],
        ),
        Part(
            "gives 0 to the words of vocab that the song lacks",
            weight=1,
            examples=[call(["the", "beat"], ["beat", "boat", "the"])],
            hidden=[call([], rng.sample(WORDS, 3)), call(song, rng.sample(WORDS, len(WORDS)))],
        ),
        Part(
            "ignores the words that are not in vocab",
            weight=1,
            examples=[call(["row", "row", "the", "boat"], ["row", "boat"])],
            hidden=[call([*song, "whale"], present), call(["gull", *song], present[:2])],
        ),
    ]


@check()
def term_frequency(rng: Random) -> list[Part]:
    return [
        Part(
            "divides each count by the total count",
            weight=2,
            examples=[call({"row": 2, "the": 1, "boat": 1}), call({"a": 2, "b": 1})],
            hidden=[call({"sea": 7}), *(call(bag(rng, size)) for size in (3, 6, 12))],
        ),
        Part(
            "keeps the words whose count is 0",
            weight=1,
            examples=[call({"the": 1, "beat": 1, "boat": 0})],
            hidden=[call({"gull": 0, "sea": 1}), call({**bag(rng, 4), "gull": 0, "whale": 0})],
        ),
    ]


@check()
def inverse_document_frequency(rng: Random) -> list[Part]:
    ranking = rules.same_ranking
    return [
        Part(
            "weighs every word, and rarer words more",
            weight=1,
            examples=[call([{"the": 1, "boat": 1}, {"the": 1, "beat": 1}]).judged_by(ranking)],
            hidden=[call(bags(rng, count, most=1)).judged_by(ranking) for count in (3, 6)],
        ),
        Part(
            "gives ln(N / df)",
            weight=2,
            examples=[call([{"rain": 1}, {"sun": 1}]), call([{"a": 1}, {"a": 1}, {"b": 1}])],
            hidden=[call([{"sea": 1}]), *(call(bags(rng, count, most=1)) for count in (3, 7))],
        ),
        Part(
            "counts a document once, however often it repeats the word",
            weight=1,
            examples=[call(TWO_BAGS)],
            hidden=[call([{"sea": 9}, {"sea": 2}, {"neon": 3}]), call(bags(rng, 5))],
        ),
        Part(
            "does not count a document where the word's count is 0",
            weight=2,
            examples=[call([{"rain": 1, "sun": 0}, {"rain": 0, "sun": 1}])],
            hidden=[call(with_zeros(bags(rng, count, most=1))) for count in (2, 5)],
        ),
    ]


@check()
def tf_idf(rng: Random) -> list[Part]:
    weights, keys = rules.same_but_for_zeros, rules.whole_vocabulary
    return [
        Part(
            "multiplies each document's TF by the IDF",
            weight=3,
            examples=[call(bows).judged_by(weights) for bows in (TWO_BAGS, THREE_BAGS)],
            hidden=[call(bags(rng, count)).judged_by(weights) for count in (1, 2, 4, 7)],
        ),
        Part(
            "gives every document the whole vocabulary",
            weight=2,
            examples=[call([{"rain": 1}, {"sun": 1}]).judged_by(keys)],
            hidden=[call(bags(rng, count)).judged_by(keys) for count in (1, 3, 5)],
        ),
        Part(
            "handles counts of 0, and documents that are the same",
            weight=1,
            examples=[call(TWO_FULL_BAGS)],
            hidden=[call([{"sea": 2}, {"sea": 2}, {"neon": 1}]), call(with_zeros(bags(rng, 4)))],
        ),
    ]


@check()
def vectorize_files(rng: Random) -> list[Part]:
    def song() -> str:
        # Plain ASCII, so that an answer which opens the files itself is right on any system.
        return "".join(lyrics(rng, 2)).replace("é", "e").replace("É", "E")

    def plain(count: int) -> list[str]:
        return [text.replace("é", "e") for text in lines(rng, count)]

    return [
        Part(
            "turns files into TF-IDF vectors",
            weight=2,
            examples=[from_files(["a a b", "b c"])],
            hidden=[from_files(plain(count)) for count in (1, 4)],
        ),
        Part(
            "cleans each song first",
            weight=2,
            examples=[from_files(["[Chorus]\nRow,\nrow!\n", "Rock on.\n"])],
            hidden=[from_files([song() for _ in range(3)])],
        ),
        Part(
            "uses just the files it is given, in their order",
            weight=1,
            examples=[from_files(["rain", "sun", "snow"], "[paths[2], paths[0]]")],
            hidden=[from_files(plain(5), "[paths[3], paths[0], paths[2]]")],
        ),
    ]


@check()
def key_words(rng: Random) -> list[Part]:
    tied = {word: rng.choice((0.1, 0.2)) for word in rng.sample(WORDS, 9) if word.isascii()}
    return [
        Part(
            "gives the n heaviest words, heaviest first",
            weight=2,
            examples=[
                call({"boat": 0.1, "row": 0.5, "sea": 0.3}, 2),
                call({"a": 0.1, "b": 0.2, "c": 0.3, "d": 0.4, "e": 0.5, "f": 0.6}),
            ],
            hidden=[call(weighted(rng, 4), 1), call(weighted(rng, 9)), call(weighted(rng, 12), 7)],
        ),
        Part(
            "puts words of equal weight in alphabetical order",
            weight=1,
            examples=[call({"rock": 0.2, "row": 0.2, "beat": 0.2}, 2)],
            hidden=[call({"sea": 0.1, "wind": 0.4, "deck": 0.1}, 2), call(tied, 6)],
        ),
        Part(
            "leaves out words of weight 0",
            weight=1,
            examples=[call({"the": 0.0, "boat": 0.1, "row": 0.5}, 3)],
            hidden=[call({}, 2), call({"the": 0.0}, 1), call({"gull": 0.0, **weighted(rng, 3)}, 8)],
        ),
    ]


@check()
def search(rng: Random) -> list[Part]:
    docs = [{"a": 0.0, "b": 0.5}, {"a": 0.3, "b": 0.4}]
    even, uneven = {"a": 1.0, "b": 1.0}, {"a": 2.0, "b": 0.5}
    vectors = [{word: rng.randint(1, 99) / 100 for word in "abc"} for _ in range(4)]
    level = dict.fromkeys("abc", 1.0)
    return [
        Part(
            "gives the cosine with each document, in order",
            weight=2,
            examples=[
                call(["a"], docs, even),
                call(["a", "b"], docs, even),
                call(["a"], [{"b": 0.4, "a": 0.3}], even),
            ],
            hidden=[call(["c"], vectors[:1], level), call(["c", "a"], vectors, level)],
        ),
        Part(
            "weighs the query's words by their count and their IDF",
            weight=2,
            examples=[call(["a", "b"], docs, uneven), call(["b", "a", "a"], docs, even)],
            hidden=[searching(rng, 4), searching(rng, 6, repeats=2)],
        ),
        Part(
            "ignores unknown words, and scores 0 for a vector of zeros",
            weight=1,
            examples=[
                call(["a", "gull"], docs, even),
                call(["gull"], docs, even),
                call(["a"], [{"a": 0.0, "b": 0.0}], even),
            ],
            hidden=[
                call([], vectors, level),
                call(["a"], [{"a": 0.0, "b": 0.5}], {"a": 0.0, "b": 1.0}),
                call(["whale", "b"], [dict.fromkeys("abc", 0.0), *vectors], level),
                searching(rng, 5, unknown=2),
            ],
        ),
    ]


@check()
def sklearn_tf_idf(rng: Random) -> list[Part]:
    proportions = rules.same_but_for_length
    alike = [{word: rng.randint(1, 9) for word in ("sea", "rope", "sail")} for _ in range(3)]
    return [
        Part(
            "scales each vector to length 1",
            weight=1,
            examples=[call([{"a": 3, "b": 4}]), call([{"a": 3, "b": 4}, {"a": 1, "b": 1}])],
            hidden=[call([bag(rng, 5)]), call(alike)],
        ),
        Part(
            "multiplies the counts by the smoothed IDF",
            weight=2,
            examples=[call(TWO_BAGS).judged_by(proportions)],
            hidden=[call(bags(rng, count)).judged_by(proportions) for count in (2, 3, 6)],
        ),
        Part(
            "gives the whole vocabulary, whether or not the bags list counts of 0",
            weight=1,
            examples=[call([{"rain": 1}, {"sun": 2}]), call(TWO_FULL_BAGS)],
            hidden=[call(bags(rng, 4)), call(with_zeros(bags(rng, 3)))],
        ),
    ]
