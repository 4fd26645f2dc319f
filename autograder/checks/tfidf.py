"""Checks for lab 03: TF-IDF.

The first six exercises are well known, so their cases keep to what every fair reading of the task
agrees on: no brackets outside tags, no hyphens in tokens, no empty `vocab`, and no 0 / 0.
"""

from random import Random

from autograder.authoring import Part, Trial, call, check
from autograder.checks.tfidf_cases import (
    TAGS,
    THREE_BAGS,
    TWO_BAGS,
    TWO_FULL_BAGS,
    WORDS,
    bag,
    bags,
    first_has_all,
    from_files,
    line,
    lines,
    lyrics,
    punctuated,
    tokens,
    with_zeros,
)
from autograder.checks.tfidf_further import key_words, search, sklearn_tf_idf
from wordlabs.labs.aspects import same_items
from wordlabs.labs.tfidf import rules

__all__ = ["key_words", "search", "sklearn_tf_idf"]


@check()
def clean_song(rng: Random) -> list[Part]:
    def cleaning(*song: str) -> Trial:
        return call([f"{text}\n" for text in song]).judged_by(rules.same_but_for_line_ends)

    blanks = rules.same_but_for_blank_lines
    return [
        Part(
            "drops the tags",
            weight=2,
            examples=[
                cleaning("[Chorus: Crew]", "row the boat"),
                cleaning("[Intro]", "[Bridge]", "the beat"),
            ],
            hidden=[
                call([]),
                call([*(f"{tag}\n" for tag in TAGS), rng.choice(TAGS)]),
                cleaning("sing the chorus", "sing the chorus", "verse 1", rng.choice(TAGS)),
                cleaning(rng.choice(TAGS), *lines(rng, 2), *TAGS, *lines(rng, 3)),
            ],
        ),
        Part(
            "lowers the case, and removes the five marks and no others",
            weight=2,
            examples=[cleaning("Row, boys! It's late. Ready?"), cleaning("Heave-ho")],
            hidden=[
                cleaning("'Tis MORNIN', CAFÉ... No?! No, no!"),
                cleaning("A well-worn rope, 40 years old"),
                cleaning(*(punctuated(rng) for _ in range(4))),
            ],
        ),
        Part(
            "removes the line end, where there is one",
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
            "splits a line into its words, repeats included",
            weight=1,
            examples=[call(["row row the boat"])],
            hidden=[call(["i"]), *(call([" ".join(tokens(rng, k))]) for k in (4, 9))],
        ),
        Part(
            "gives every word of every line in one list, with none joined together",
            weight=2,
            examples=[call(["row the boat", "rock the boat"])],
            hidden=[call(["sea", "sea"]), *(call(lines(rng, count)) for count in (3, 6))],
        ),
        Part(
            "copes with blank lines and extra spaces",
            weight=1,
            examples=[call(["", "the  beat"])],
            hidden=[call([]), call(["", ""]), call(["", f" gull  {line(rng)} ", ""])],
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
            hidden=[
                *map(call, ([], ["a", "sea", "seas", "a"], song, tokens(rng, 30))),
                call(song, present),
            ],
        ),
        Part(
            "gives 0 to the words of vocab that the song lacks",
            weight=1,
            examples=[call(["the", "beat"], ["beat", "boat", "the"])],
            hidden=[call([], rng.sample(WORDS, 3)), call(["tide", "sea"], ["gull", "sea", "tide"])],
        ),
        Part(
            "ignores the words that are not in vocab",
            weight=1,
            examples=[call(["row", "the", "boat"], ["row", "boat"])],
            hidden=[
                call([*present, "whale"], present).judged_by(same_items),
                call(["gull", *song], present[:2]).judged_by(same_items),
            ],
        ),
    ]


@check()
def term_frequency(rng: Random) -> list[Part]:
    return [
        Part(
            "divides each count by the total count",
            weight=3,
            examples=[call({"row": 2, "the": 1, "boat": 1}), call({"a": 2, "b": 1})],
            hidden=[call({"sea": 7}), *(call(bag(rng, size)) for size in (3, 6, 12))],
        ),
        Part(
            "keeps the words whose count is 0",
            weight=1,
            examples=[call({"the": 1, "beat": 1, "boat": 0}).judged_by(rules.same_zeros)],
            hidden=[
                call({"gull": 0, **bag(rng, size), "whale": 0}).judged_by(rules.same_zeros)
                for size in (1, 4)
            ],
        ),
    ]


@check()
def inverse_document_frequency(rng: Random) -> list[Part]:
    ranking, ties = rules.same_ranking, rules.same_ties
    return [
        Part(
            "weighs every word, and rarer words more",
            weight=2,
            examples=[call([{"the": 1, "boat": 1}, {"the": 1, "beat": 1}]).judged_by(ranking)],
            hidden=[call(bags(rng, count, most=1)).judged_by(ranking) for count in (3, 6)],
        ),
        Part(
            "gives ln(N / df)",
            weight=3,
            examples=[call([{"rain": 1}, {"sun": 1}]), call([{"a": 1}, {"a": 1}, {"b": 1}])],
            hidden=[call([{"sea": 1}]), *(call(bags(rng, count, most=1)) for count in (3, 7))],
        ),
        Part(
            "counts a document once, however often it repeats the word",
            weight=2,
            examples=[call([{"a": 3, "b": 1, "c": 1}, {"c": 1}]).judged_by(ties)],
            hidden=[
                call([{"sea": 9, "neon": 2, "a": 1}, {"sea": 2, "neon": 1}]).judged_by(ties),
                call(first_has_all(bags(rng, 5))).judged_by(ties),
            ],
        ),
        Part(
            "does not count a document where the word's count is 0",
            weight=3,
            examples=[call([{"rain": 1, "sun": 1}, {"rain": 0, "sun": 1}]).judged_by(ties)],
            hidden=[call(with_zeros(bags(rng, count, most=1))).judged_by(ties) for count in (2, 5)],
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
            hidden=[
                *(call(bags(rng, count)).judged_by(weights) for count in (1, 2, 4, 7)),
                call([{"sea": 2}, {"sea": 2}, {"neon": 1}]).judged_by(weights),
            ],
        ),
        Part(
            "gives every document the whole vocabulary, with zeros in the right places",
            weight=2,
            examples=[call([{"rain": 1}, {"sun": 1}]).judged_by(keys)],
            hidden=[call(bags(rng, count)).judged_by(keys) for count in (1, 3, 5)],
        ),
        Part(
            "gives the right zeros when the bags list counts of 0",
            weight=1,
            examples=[call(TWO_FULL_BAGS).judged_by(keys)],
            hidden=[call(with_zeros(bags(rng, count))).judged_by(keys) for count in (2, 4)],
        ),
    ]


@check()
def vectorize_files(rng: Random) -> list[Part]:
    def song() -> str:
        # Plain ASCII, so that an answer which opens the files itself is right on any system.
        return "".join(lyrics(rng, 2)).replace("é", "e").replace("É", "E")

    def plain(count: int) -> list[str]:
        return [text.replace("é", "e") for text in lines(rng, count)]

    vocabulary, owners = rules.same_vocabulary, rules.same_owners
    names = rng.sample(["rain", "sun", "snow", "fog", "hail", "frost"], 5)
    return [
        Part(
            "turns files into TF-IDF vectors",
            weight=2,
            examples=[from_files(["a a b", "b c"])],
            hidden=[
                *(from_files(plain(count)) for count in (1, 4)),
                from_files(["\n".join(plain(3)) for _ in range(3)]),
            ],
        ),
        Part(
            "cleans each song first",
            weight=1,
            examples=[from_files(["[Chorus]\nRow,\nrow!\n", "Rock on.\n"]).judged_by(vocabulary)],
            hidden=[from_files([song() for _ in range(3)]).judged_by(vocabulary)],
        ),
        Part(
            "gives each file its own vector, in the order of paths",
            weight=1,
            examples=[
                from_files(["rain", "sun", "snow"], "[paths[2], paths[0]]").judged_by(owners)
            ],
            hidden=[from_files(names, "[paths[3], paths[0], paths[2]]").judged_by(owners)],
        ),
    ]
