"""The `starter` vectors: their quality as gensim measures it, and the command that makes them."""

import gzip
from pathlib import Path

import pytest
import torch
import typer
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from typer.testing import CliRunner

from autograder.vectors.starter import corpus
from autograder.vectors.starter.__main__ import rebuild
from wordlabs import vectors
from wordlabs.vectors import starter

GCIDE = """\
Cat \\Cat\\ (k[a^]t), n. [AS. cat; see {Kitten} [=a]]
   1. (Zool.) A small pet. --Somebody.
      [1913 Webster]

   2. A whip.
"""
WORDNET = """\
cat
    n 1: a pet cat [syn: {feline}] [ant: {dog}]
    v 1: to whip
top cat
    n 1: a leader
"""
FILES = {
    "framenet_v17/lu/lu1.xml": "<text>Cats &amp; dogs</text>\n" * 2,
    "gutenberg/novel.txt": "The cat\nsat.\n\n" * 5,
    "gutenberg/bible-kjv.txt": "left out",
    "masc_tagged/written/letter.txt": "The_DT cat_NN",
    "state_union/speech.txt": "One line\nAnother",
    "inaugural/speech.txt": "We swear",
    "movie_reviews/pos/review.txt": "it's good",
    "sentence_polarity/rt-polarity.neg": "bad",
    "subjectivity/plot.5000": "a plot",
}


@pytest.fixture(scope="module")
def keyed():
    table = vectors.load("starter")
    keyed = KeyedVectors(table.dimensions)
    keyed.add_vectors(table.itos, table.matrix)
    return keyed


def test_it_is_at_most_5_mb():
    assert starter.FILE.stat().st_size <= 5_000_000


def test_it_ranks_word_pairs_much_as_people_do(keyed):
    _, spearman, percent_unknown = keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))
    assert spearman.statistic >= 0.45
    assert percent_unknown < 5


def test_it_solves_family_analogies(keyed, tmp_path):
    sections = Path(datapath("questions-words.txt")).read_text().split(": ")
    [family] = [part for part in sections if part.startswith("family")]
    (tmp_path / "family.txt").write_text(f": {family}")
    _, [section, _] = keyed.evaluate_word_analogies(tmp_path / "family.txt")
    # Questions with an unknown word count as wrong.
    assert len(section["correct"]) / len(family.splitlines()[1:]) >= 0.35


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_the_best_known_analogies_work(metric):
    table = vectors.load("starter")
    for line in ("man king woman queen", "man actor woman actress", "france paris england london"):
        *question, answer = line.split()
        assert table.analogy(*question, metric=metric)[0][0] == answer


@pytest.fixture
def text(tmp_path):
    """A folder that stands in for both the dictionaries' and NLTK's."""
    for name, content in {"gcide": GCIDE, "wn": WORDNET}.items():
        (tmp_path / f"{name}.dict.dz").write_bytes(gzip.compress(content.encode()))
    for name, content in FILES.items():
        (path := tmp_path / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return tmp_path


@pytest.fixture
def run_rebuild(text, monkeypatch):
    monkeypatch.setattr(starter, "FILE", text / "starter.npz")
    app, threads = typer.Typer(), torch.get_num_threads()
    app.command()(rebuild)
    yield lambda: CliRunner().invoke(app, [str(text), "--dictd", str(text)])
    torch.set_num_threads(threads)


def test_markup_is_dropped_and_each_sense_keeps_its_headword(text):
    found = {
        name: [" ".join(words) for words in passages if words]
        for name, passages in corpus.gather(text, text).items()
    }
    assert found["GCIDE"] == ["cat a small pet", "cat a whip"]
    assert found["WordNet"] == ["cat a pet cat feline", "cat to whip", "top cat a leader"]
    assert found["FrameNet"] == ["cats dogs"]
    assert found["Gutenberg"] == ["the cat sat"] * 5
    assert found["MASC"] == ["the cat"]


def test_rebuilding_twice_gives_the_same_file(run_rebuild):
    assert run_rebuild().exit_code == 0
    assert vectors.load("starter").itos == ["cat", "the", "a", "sat"]
    first = starter.FILE.read_bytes()
    starter.FILE.unlink()
    run_rebuild()
    assert starter.FILE.read_bytes() == first


def test_a_missing_source_is_named_and_nothing_is_replaced(run_rebuild, text):
    (text / "corpora/inaugural/speech.txt").unlink()
    result = run_rebuild()
    assert result.exit_code == 1
    assert "inaugural" in result.output
    assert not starter.FILE.exists()
