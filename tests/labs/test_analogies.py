"""Lab 05: the reference against gensim and scikit-learn, the puzzles, the prose and the widget."""

import re
from pathlib import Path
from random import Random

import nbformat
import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.neighbors import NearestNeighbors

import wordlabs
from autograder.checks import analogies as checks
from solutions import analogies
from wordlabs import vectors
from wordlabs.checking.compare import Comparison
from wordlabs.checking.plain import decode
from wordlabs.checking.probe import compile_case, probe
from wordlabs.errors import WordlabsError
from wordlabs.labs.analogies import data, plots, puzzles, rules, tables
from wordlabs.labs.analogies.tables import toy_table
from wordlabs.labs.analogies.widget import analogy_explorer
from wordlabs.vectors import WordVectors, cache, sets

NOTEBOOK = Path(__file__).parents[2] / "source/05-glove-analogies/05-glove-analogies.ipynb"


@pytest.fixture(params=range(3))
def table(request):
    matrix = np.random.default_rng(request.param).normal(size=(40, 6))
    return WordVectors([f"w{row}" for row in range(40)], matrix)


@pytest.fixture
def keyed(table):
    keyed = KeyedVectors(table.dimensions)
    keyed.add_vectors(table.itos, table.matrix)
    return keyed


@pytest.fixture
def use_set(monkeypatch, tmp_path):
    """Makes these words and rows the set in use, as an instructor's file would be."""

    def use(words, matrix):
        name = f"own-{tmp_path.name}"
        file = sets.location(name, tmp_path)
        file.parent.mkdir()
        with file.open("wb") as stream:
            cache.write(stream, [(words, matrix)])
        monkeypatch.setenv("WORDLABS_COURSE_DATA", str(tmp_path))
        monkeypatch.setenv("WORDLABS_VECTORS", name)

    return use


@pytest.fixture
def run_cells(monkeypatch, capsys):
    """Runs the given cells on the reference answers. Gives their names, and what each printed."""
    monkeypatch.setattr(wordlabs, "start", lambda lab: None)
    monkeypatch.setattr(wordlabs, "ready", lambda *names: True)
    monkeypatch.setattr(wordlabs, "progress", lambda: None)
    monkeypatch.setattr(wordlabs, "show", lambda figure, alt: None)

    def run():
        names, printed = {**vars(analogies), "display": print}, {}
        for cell in nbformat.read(NOTEBOOK, 4).cells:
            flags = cell.metadata.nbgrader
            if cell.cell_type == "code" and not flags.grade and not flags.solution:
                exec(cell.source, names)
                printed[cell.id] = capsys.readouterr().out
        return names, printed

    return run


def assert_same_ranking(got, expected):
    assert list(dict(got)) == list(dict(expected))
    assert dict(got) == pytest.approx(dict(expected), abs=1e-5)


def test_searches_by_distance_match_scikit_learn(table):
    point = table["w2"] - table["w1"] + table["w3"]
    [distances], [rows] = NearestNeighbors().fit(table.matrix).kneighbors([point], len(table))
    ranked = [(table.itos[row], distance) for row, distance in zip(rows, distances, strict=True)]
    assert_same_ranking(analogies.closest_words(table, torch.tensor(point)), ranked[:10])
    others = [pair for pair in ranked if pair[0] not in ("w1", "w2", "w3")]
    assert_same_ranking(analogies.analogy(table, "w1", "w2", "w3", 37), others)


def test_searches_by_cosine_match_gensim(table, keyed):
    found = analogies.most_similar(table, analogies.get_vector(table, "w5"))
    assert_same_ranking(found, keyed.similar_by_vector(keyed["w5"]))
    questions = [tuple(Random(seed).sample(table.itos, 3)) for seed in range(20)]
    expected = [keyed.most_similar([b, c], [a], topn=1)[0][0] for a, b, c in questions]
    assert analogies.solve_analogies(table, questions) == expected


def test_lean_matches_gensim(table, keyed):
    ranked = dict(keyed.most_similar(["w1", "w3"], ["w0", "w2"], topn=36))
    leans = analogies.lean(table, table.itos[4:], [("w0", "w1"), ("w2", "w3")])
    assert leans == pytest.approx(ranked, abs=1e-5)


def test_pca_matches_scikit_learn(table):
    pca = PCA(2)
    places, shares = plots.flatten(table.matrix)
    np.testing.assert_allclose(abs(places), abs(pca.fit_transform(table.matrix)), atol=1e-4)
    np.testing.assert_allclose(shares, pca.explained_variance_ratio_, atol=1e-5)


def test_the_examples_worked_by_hand():
    toy = toy_table()
    king = analogies.get_vector(toy, "king")
    nearest = {"king": 0, "queen": 3.16, "man": 4, "woman": 5, "prince": 6}
    assert dict(analogies.closest_words(toy, king, 5)) == pytest.approx(nearest, abs=5e-3)
    assert analogies.analogy(toy, "man", "king", "woman", 1) == [("queen", 1)]
    assert analogies.analogy(toy, "cat", "kitten", "dog", 1) == [("puppy", 0)]
    cosines = dict(analogies.most_similar(toy, king))
    assert [cosines["queen"], cosines["prince"]] == pytest.approx([0.938, 0.997], abs=5e-4)
    leans = analogies.lean(toy, ["girl", "prince"], [("man", "woman")])
    assert leans == pytest.approx({"girl": 0.832, "prince": -0.646}, abs=5e-4)


@pytest.mark.parametrize(
    "name", ["closest_words", "analogy", "most_similar", "solve_analogies", "accuracy_by_category"]
)
def test_no_case_depends_on_how_a_tie_is_settled(name, monkeypatch):
    parts = getattr(checks, name).draw(Random(0))
    trials = [trial for part in parts for trial in (*part.examples, *part.hidden)]
    cases = [compile_case(t.code(name)) for t in trials if not t.should_raise]

    def results():
        return [decode(outcome["value"]) for outcome in probe(vars(analogies), name, cases)]

    exact, table_of, rng = results(), tables.table_of, np.random.default_rng(0)

    def nudged(points):
        return table_of({w: (p * rng.normal(1, 1e-6, len(p))).tolist() for w, p in points.items()})

    monkeypatch.setattr(tables, "table_of", nudged)
    for _ in range(6):
        assert Comparison(checks.TOLERANCE).difference(results(), exact) is None


def complaint(pair, within=1):
    options = {"set_name": "starter", "start": "england", "goals": ["london"], "within": within}
    return rules.reaches_goal(pair, None, **options)


def test_a_pair_is_judged_as_the_students_own_analogy_answers():
    starter, places = vectors.load("starter"), set()
    for pair in data.relations(starter)["capital"]:
        answers = list(dict(analogies.analogy(starter, *pair, "england")))
        first, among = answers[0] == "london", "london" in answers
        assert (complaint(pair) is None, complaint(pair, 5) is None) == (first, among)
        assert first or ", ".join(answers) in complaint(pair)
        places.add((first, among))
    assert len(places) == 3


@pytest.mark.parametrize(
    ("pair", "remark"),
    [
        (("Peru", "lima"), "no vector for 'Peru'. Try it in lower case."),
        (("peru", "lima" * 1000), "no vector for 'limalima"),
        (("york", "york"), "must be different"),
        ("ab", "Return two words"),
        ({"france": 1, "paris": 2}, "Return two words"),
        ((1, 2), "Return two words"),
        (None, "Return two words"),
    ],
)
def test_a_pair_that_cannot_be_tried_is_explained(pair, remark):
    assert remark in complaint(pair)
    assert len(complaint(pair)) < 100


def words_in(line):
    return re.findall(r"(\S+) -?\d\.\d\d", line)


def test_the_prose_is_true_of_starter(run_cells, monkeypatch):
    monkeypatch.setenv("WORDLABS_VECTORS", "starter")
    names, printed = run_cells()
    starter = vectors.load()
    lines = {cell: list(map(words_in, text.splitlines())) for cell, text in printed.items()}
    assert "The set in use is starter" in printed["show-set"]
    for opposite, near in zip(["south", "decrease", "outer"], lines["show-opposites"], strict=True):
        assert opposite in near
    assert [answers[0] for answers in lines["show-analogies"]] == ["queen", "actress", "worse"]
    assert names["rows"]["man : king :: woman : ?"] == ["queen", "king", "queen"]
    assert lines["show-capital-puzzle"][1][0] != "london"
    assert analogies.genre_pair() == ("poet", "poetry")
    assert names["accuracy"]["family"] > 0.5 > names["accuracy"]["opposite"]
    least_cosine = {}
    for relation, pairs in names["drawn"].items():
        places, _ = plots.flatten(np.array([starter[word] for pair in pairs for word in pair]))
        least_cosine[relation] = cosine_similarity(places[1::2] - places[::2]).min()
    assert least_cosine["family"] > 0.9
    assert least_cosine["opposite"] < 0

    model = {cell.id: cell.source for cell in nbformat.read(NOTEBOOK, 4).cells}
    about_spring = model["an-ambiguous-word"].split("\n\n")[0]
    assert printed["show-ambiguous"].startswith("spring:")
    assert set(re.findall(r"\*(\w+)\*", about_spring)) <= {"spring", *lines["show-ambiguous"][0]}
    leaning = sorted(names["leans"], key=names["leans"].get)
    about_leans = model["reading-the-leans"].partition("With GloVe")[0]
    assert set(re.findall(r"\*(\w+)\*", about_leans)) == {"he", "she", *leaning[:2], *leaning[-2:]}


def test_the_lab_follows_a_smaller_set_that_keeps_capitals(use_set, run_cells):
    starter = vectors.load("starter")
    proper = {"england", "london", "france", "paris", "india", "korea"}
    words = [word.title() if word in proper else word for word in starter.itos[:9000]]
    use_set(words, starter.matrix[:9000])
    _, printed = run_cells()
    assert printed["show-countries"].startswith("Korea:")
    assert "? : ? :: England : London" in printed["show-capital-puzzle"]
    answers = analogies.analogy(vectors.load(), *analogies.capital_pair(), "England")
    assert answers[0][0] == "London"


@pytest.mark.parametrize(
    ("puzzle", "word"), [(puzzles.capital, "England"), (puzzles.genre, "opera")]
)
def test_a_set_without_the_puzzles_words_is_named(use_set, puzzle, word):
    use_set(["uno", "dos"], np.eye(2))
    with pytest.raises(WordlabsError, match=f"needs English word vectors.*{word}"):
        puzzle()


def explored(analogy, *typed):
    box = analogy_explorer(analogy, toy_table(**{"<b>": (0, 0)}))
    for control, text in zip(box.children, typed, strict=False):
        control.value = text
    return box.children[-1].value


def test_the_widget_answers_as_words_are_typed():
    page = explored(analogies.analogy, " Cat", "kitten", "dog", 9)
    assert page.count("<progress") == 9
    assert "puppy" in page.split("<tr>")[2]
    assert "&lt;b&gt;" in page
    assert "no vector for <b>&lt;img&gt;</b>" in explored(analogies.analogy, "<img>")
    assert "Type a word" in explored(analogies.analogy, " ")


def analogy(*arguments):
    raise NotImplementedError


def test_the_widget_names_the_unwritten_answer():
    assert "<code>analogy</code>, which is not written" in explored(analogy)
