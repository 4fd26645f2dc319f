"""Checks for lab 03's last sections: key words, search and scikit-learn's recipe."""

from random import Random

from autograder.authoring import Part, Trial, call, check, run
from autograder.checks.tfidf_cases import (
    TWO_BAGS,
    WORDS,
    bags,
    searching,
    weighing_query,
    weighted,
    with_zeros,
)
from wordlabs.labs.aspects import both_alike, same_items
from wordlabs.labs.tfidf import rules


@check()
def key_words(rng: Random) -> list[Part]:
    tied = {word: 0.2 for word in rng.sample(WORDS, 12) if word.isascii()}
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
            examples=[call({"rock": 0.2, "row": 0.2, "beat": 0.2})],
            hidden=[call({"sea": 0.1, "wind": 0.1, "deck": 0.1}, 3), call(tied, 5)],
        ),
        Part(
            "leaves out words of weight 0",
            weight=1,
            examples=[call({"the": 0.0, "boat": 0.1, "row": 0.5}, 3).judged_by(same_items)],
            hidden=[
                call({}, 2),
                call({"the": 0.0}, 1),
                call({"gull": 0.0, **weighted(rng, 3)}, 8).judged_by(same_items),
            ],
        ),
    ]


@check()
def search(rng: Random) -> list[Part]:
    docs = [{"a": 0.3, "b": 0.4}, {"a": 0.0, "b": 0.5}]
    even, uneven = {"a": 1.0, "b": 1.0}, {"a": 2.0, "b": 0.5}
    vectors = [{word: rng.randint(1, 99) / 100 for word in "abc"} for _ in range(4)]
    level, zeros = dict.fromkeys("abc", 1.0), rules.same_zero_scores
    return [
        Part(
            "gives the cosine with each document, in order",
            weight=5,
            examples=[
                call(["a"], docs[::-1], uneven),
                call(["a", "b"], docs, even),
                call(["a"], [{"b": 0.4, "a": 0.3}], even),
            ],
            hidden=[call(["c", "a"], vectors, level), searching(rng, 4), searching(rng, 6, 3)],
        ),
        Part(
            "weighs the query's words by their count and their IDF",
            weight=3,
            examples=[weighing_query(["a", "b"], uneven), weighing_query(["b", "a", "a"], even)],
            hidden=[
                weighing_query([*idf, *rng.choices(list(idf), k=repeats)], idf)
                for idf, repeats in ((weighted(rng, 3), 0), (weighted(rng, 4), 3))
            ],
        ),
        Part(
            "ignores unknown words, and scores 0 for a vector of zeros",
            weight=2,
            examples=[
                run(
                    f"docs, idf = {docs}, {even}\n"
                    "search(['a', 'gull'], docs, idf), search(['a'], docs, idf)"
                ).judged_by(both_alike),
                call(["gull"], docs, even),
                call(["a"], [{"a": 0.0, "b": 0.0}], even),
            ],
            hidden=[
                call([], vectors, level),
                call(["a"], [{"a": 0.0, "b": 0.5}], {"a": 0.0, "b": 1.0}),
                call(["whale", "b"], [*vectors, dict.fromkeys("abc", 0.0)], level).judged_by(zeros),
            ],
        ),
    ]


@check()
def sklearn_tf_idf(rng: Random) -> list[Part]:
    def either_kind(bows: list[dict[str, int]]) -> Trial:
        both = run(f"sklearn_tf_idf({bows}), sklearn_tf_idf({with_zeros(bows)})")
        return both.judged_by(rules.alike_but_for_zeros)

    unit, proportions = rules.has_length_one, rules.same_but_for_length
    return [
        Part(
            "scales each vector to length 1",
            weight=1,
            examples=[call([{"a": 3, "b": 4}, {"c": 2}]).judged_by(unit)],
            hidden=[call([*bags(rng, n), {"gull": 2}]).judged_by(unit) for n in (1, 3)],
        ),
        Part(
            "multiplies the counts by the smoothed IDF",
            weight=2,
            examples=[call(TWO_BAGS).judged_by(proportions)],
            hidden=[call(bags(rng, count)).judged_by(proportions) for count in (1, 2, 3, 6)],
        ),
        Part(
            "gives every document the whole vocabulary",
            weight=1,
            examples=[call([{"rain": 1}, {"sun": 2}]).judged_by(rules.whole_vocabulary)],
            hidden=[call([*bags(rng, 3), {"gull": 2}]).judged_by(rules.whole_vocabulary)],
        ),
        Part(
            "does not count a document where the word's count is 0",
            weight=1,
            examples=[either_kind(TWO_BAGS)],
            hidden=[either_kind([*bags(rng, count), {"gull": 2}]) for count in (2, 4)],
        ),
    ]
