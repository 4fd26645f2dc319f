"""Lab 03: the reference against scikit-learn, the notebook's claims, song files and the widget."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from solutions import tfidf
from wordlabs.errors import WordlabsError
from wordlabs.labs.tfidf.songs import read_song, song_files, style_of, title_of
from wordlabs.labs.tfidf.widget import search_box

documents = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=10)
corpora = st.lists(documents, min_size=1, max_size=6)
quick = settings(max_examples=30, derandomize=True, deadline=None)
SMALL = [Counter(song.split()) for song in ("row row the boat", "rock the boat", "the beat")]
WIDGET_ANSWERS = (
    *("clean_song", "tokenize", "count_vectorize"),
    *("inverse_document_frequency", "vectorize_files", "search"),
)


def matrix(vectors):
    return pd.DataFrame(vectors).sort_index(axis="columns").to_numpy()


def bags(corpus):
    return [tfidf.count_vectorize(document) for document in corpus]


def plain_weights(corpus):
    """scikit-learn's counter and its counts, and its unsmoothed IDF less the 1 that it adds."""
    counter = CountVectorizer(analyzer=list)
    counts = counter.fit_transform(corpus).toarray()
    return counter, counts, TfidfTransformer(smooth_idf=False).fit(counts).idf_ - 1


@pytest.fixture(scope="module")
def songs():
    return {path: tfidf.tokenize(tfidf.clean_song(read_song(path))) for path in song_files()}


@quick
@given(corpora, documents)
def test_counts_over_a_vocabulary_match_scikit_learn(corpus, document):
    counter, _, _ = plain_weights(corpus)
    counted = tfidf.count_vectorize(document, list(counter.vocabulary_))
    assert matrix([counted]).tolist() == counter.transform([document]).toarray().tolist()


@quick
@given(corpora)
def test_tf_idf_matches_scikit_learn_without_its_extras(corpus):
    _, counts, idf = plain_weights(corpus)
    expected = normalize(counts, "l1") * idf
    np.testing.assert_allclose(matrix(tfidf.tf_idf(bags(corpus))), expected, atol=1e-12)


@quick
@given(corpora)
def test_sklearn_tf_idf_matches_scikit_learn(corpus):
    expected = TfidfVectorizer(analyzer=list).fit_transform(corpus).toarray()
    np.testing.assert_allclose(matrix(tfidf.sklearn_tf_idf(bags(corpus))), expected)


@quick
@given(corpora, st.lists(st.sampled_from("abcxyz"), max_size=5))
def test_search_matches_scikit_learn(corpus, query):
    counter, counts, idf = plain_weights(corpus)
    [expected] = cosine_similarity(counter.transform([query]).toarray() * idf, counts * idf)
    bows = bags(corpus)
    scores = tfidf.search(query, tfidf.tf_idf(bows), tfidf.inverse_document_frequency(bows))
    np.testing.assert_allclose(scores, expected, atol=1e-12)


def test_the_pipeline_matches_scikit_learn_on_the_songs(songs):
    marks = str.maketrans("", "", ",.'?!")

    def words(text):
        sung = " ".join(line for line in text.splitlines() if not line.startswith("["))
        return sung.lower().translate(marks).split()

    _, counts, idf = plain_weights([words(path.read_text("utf-8")) for path in songs])
    expected = normalize(counts, "l1") * idf
    np.testing.assert_allclose(matrix(tfidf.vectorize_files(list(songs))), expected, atol=1e-12)


def test_the_examples_worked_by_hand():
    two = tfidf.tf_idf(bags([list("aab"), list("bc")]))
    assert matrix(two).round(3).tolist() == [[0.462, 0, 0], [0, 0, 0.347]]
    vectors, idf = tfidf.tf_idf(SMALL), tfidf.inverse_document_frequency(SMALL)
    assert matrix([idf]).round(3).tolist() == [[1.099, 0.405, 1.099, 1.099, 0]]
    assert matrix(vectors).round(3).tolist() == [
        [0, 0.101, 0, 0.549, 0],
        [0, 0.135, 0.366, 0, 0],
        [0.549, 0, 0, 0, 0],
    ]
    assert tfidf.key_words(vectors[0]) == ["row", "boat"]
    assert [round(math.hypot(*vector.values()), 3) for vector in vectors] == [0.559, 0.39, 0.549]
    assert np.round(tfidf.search(["rock", "boat"], vectors, idf), 2).tolist() == [0.06, 1, 0]
    assert matrix(tfidf.sklearn_tf_idf(SMALL))[2].round(3).tolist() == [0.861, 0, 0, 0, 0.509]


def test_there_are_ten_songs_in_each_style_and_cleaning_leaves_only_words(songs):
    assert Counter(map(style_of, songs)) == {"dance-pop": 10, "sea-shanty": 10}
    assert all(word.replace("-", "").isalpha() for song in songs.values() for word in song)


def test_one_song_leans_to_the_other_style_as_the_model_answer_says(songs):
    cosines = pd.DataFrame(cosine_similarity(matrix(tfidf.vectorize_files(list(songs)))))
    styles = np.array([style_of(path) for path in songs])
    leaning = cosines.mask(np.eye(len(songs), dtype=bool)).groupby(styles).mean().idxmax()
    strays = [path for path, style in zip(songs, leaning, strict=True) if style != style_of(path)]
    assert list(map(title_of, strays)) == ["overboard for you"]
    assert {"haul", "rope", "harbour", "lantern"} <= set(songs[strays[0]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_song_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "song.txt"
    path.write_bytes(line_end.join([" [Intro] ", "", "It’s a café…"]).encode(encoding))
    assert read_song(path) == ["[Intro]\n", "\n", "It's a café...\n"]


def test_files_that_are_not_songs_are_left_out(tmp_path, capsys):
    files = {
        "folk/B.TXT": "la la",
        "folk/a_b.txt": "[Intro]\nla",
        "folk/._a_b.txt": "\0\5",
        "folk/.ipynb_checkpoints/a_b-checkpoint.txt": "la",
        "folk/instrumental.txt": "[Solo]\n\n...\n",
        "folk/rich.txt": r"{\rtf1 la}",
        "folk/words.docx": "la",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = [(style_of(path), title_of(path)) for path in song_files(tmp_path)]
    assert found == [("folk", "a b"), ("folk", "B")]
    assert capsys.readouterr().out.splitlines() == [
        "Left out folk/instrumental.txt: it has no lyrics.",
        "Left out folk/rich.txt: it is not plain text; save it again as UTF-8 text.",
        "Left out folk/words.docx: its name does not end in .txt.",
    ]


def test_a_folder_without_songs_is_named(tmp_path):
    with pytest.raises(WordlabsError, match=r"no songs in .*missing"):
        song_files(tmp_path / "missing")


def searched(paths, text, **answers):
    box = search_box(paths, **{name: getattr(tfidf, name) for name in WIDGET_ANSWERS} | answers)
    box.children[0].value = text
    return box.children[-1].value


def test_the_widget_ranks_songs_and_explains_each_word(songs):
    page = searched(list(songs), "The WHALE, ocean sea")
    assert "<s>the</s> in every song" in page
    assert "<s>ocean</s> in no song" in page
    assert page.count("<tr>") == 5
    assert "the old grey whale" in page.split("<tr>")[1]
    assert "<u>whale,</u>" in page
    assert "No song scores above 0" in searched(list(songs), "the dancing")


def test_the_widget_keeps_text_as_text(tmp_path):
    (tmp_path / "r&b.txt").write_text("<script> la")
    (tmp_path / "other.txt").write_text("la")
    page = searched(song_files(tmp_path), "<script> <img>")
    assert "r&amp;b" in page
    assert "<script" not in page
    assert "<img" not in page


def search(query, vectors, idf):
    raise NotImplementedError


def test_the_widget_names_the_unwritten_answer(songs):
    assert "<code>search</code>, which is not written" in searched(list(songs), "", search=search)
