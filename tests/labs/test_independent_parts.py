"""In labs 01 to 03, a slip in one thing fails the part about that thing and no other."""

import importlib
from pathlib import Path
from random import Random

import pytest

from autograder import library
from autograder.answers import Solutions, catalogue
from autograder.course import Course
from wordlabs.checking.judge import judge
from wordlabs.checking.key import Case, Key
from wordlabs.checking.probe import compile_case, probe

SLIPS = [
    ("tokenization", "regex_tokenize", "drops punctuation", "each mark on its own"),
    ("tokenization", "ngrams", "stops one early", "every window"),
    ("tokenization", "Tokenizer", "ids by first appearance", "ranks words"),
    ("tokenization", "pad_sequences", "always pads after", "pads short"),
    ("tokenization", "merge_pair", "loses the last token", "keeps the rest"),
    ("tokenization", "train_bpe", "counts once", "counts again"),
    ("one_hot", "one_hot_batch", "numbers words from 0", "numbered from 1"),
    ("one_hot", "one_hot_batch", "one axis when there are no samples", "no samples"),
    ("one_hot", "collisions", "keeps buckets with one word", "not shared"),
    ("one_hot", "one_hot_bytes", "counts bits", "a byte for every entry"),
    ("one_hot", "look_up", "a list of rows", "one tensor"),
    ("tfidf", "clean_song", "always cuts the last character", "line end"),
    ("tfidf", "inverse_document_frequency", "base 10", "ln(N / df)"),
    ("tfidf", "inverse_document_frequency", "df by key", "count is 0"),
    ("tfidf", "tf_idf", "raw counts for TF", "TF by the IDF"),
    ("tfidf", "key_words", "lightest first", "heaviest first"),
    ("tfidf", "search", "no square roots", "cosine"),
    ("tfidf", "sklearn_tf_idf", "not scaled", "length 1"),
]


@pytest.mark.parametrize(("module", "name", "slip", "title"), SLIPS)
def test_a_slip_fails_only_its_own_part(monkeypatch, module, name, slip, title):
    monkeypatch.chdir(Path(__file__).parents[2])
    course = Course.open()
    reference = vars(importlib.import_module(f"solutions.{module}"))
    mistakes = catalogue(course, Solutions.read(course, module))[name].mistakes
    answer = dict(reference)
    exec(next(mistake.code for mistake in mistakes if mistake.name == slip), answer)

    check = library.checks(course, module)[name]
    parts = check.draw(Random(0))
    cases = [
        Case(trial.code(name), place, "hidden", rule=trial.rule)
        for place, part in enumerate(parts)
        for trial in (*part.examples, *part.hidden)
    ]
    compiled = [compile_case(case.code) for case in cases]
    for case, expected in zip(cases, probe(reference, name, compiled), strict=True):
        case.expected = expected
    titles, weights = [part.title for part in parts], [part.weight for part in parts]
    key = Key(name, titles, weights, check.tolerance, check.exact_types, cases)
    verdict = judge(key, cases, probe(answer, name, compiled))

    assert {titles[f.case.part] for f in verdict.failures} == {t for t in titles if title in t}
    assert verdict.passed.count(False) == 1
