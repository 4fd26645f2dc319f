"""Lab 03: the notebook's own cells, on the course's songs and on an instructor's."""

import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sklearn.cluster import KMeans

import wordlabs
from solutions import tfidf
from support.courses import CourseFolder, find

LAB = "03-tf-idf"
NOTEBOOK = Path(__file__).parents[2] / "source" / LAB / f"{LAB}.ipynb"
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def run_cells(monkeypatch):
    """Runs the display cells on the reference answers, and gives the names that they made."""
    monkeypatch.setattr(wordlabs, "ready", lambda *names: True)
    monkeypatch.setattr(wordlabs, "progress", lambda: None)
    monkeypatch.setattr(wordlabs, "show", lambda figure, alt: figure.draw_without_rendering())

    def run():
        names = {**vars(tfidf), "wordlabs": wordlabs, "display": print}
        for cell in nbformat.read(NOTEBOOK, 4).cells:
            if "display-only" in cell.metadata.get("tags", []):
                exec(cell.source, names)
        return names

    return run


def test_the_maps_show_one_stray_song_whatever_the_last_digits(run_cells):
    names = run_cells()
    flatten, table = names["flatten"], names["song_table"]
    flat = [flatten(table, dimensions) for dimensions in (2, 3)]
    nudged = table * np.random.default_rng(0).normal(1, 1e-7, table.shape)
    for points in flat:
        np.testing.assert_allclose(
            flatten(nudged, points.shape[1]), points, atol=np.ptp(points) / 20
        )
    for points in [*flat, *names["maps"].values()]:
        groups = KMeans(2, n_init=10, random_state=0).fit_predict(points)
        songs = zip(names["song_titles"], names["song_styles"], groups, strict=True)
        strays = {
            title for title, style, group in songs if (style == "dance-pop") != (group == groups[0])
        }
        # This shanty lies between the groups, so it may be counted with either.
        assert strays - {"no wind for a week"} == {"overboard for you"}


@pytest.mark.parametrize(
    "files",
    [
        {"alone.txt": "La la"},
        {"folk/$^$.txt": "$x^$ nan", "r&b/same.txt": "La la", "_punk/same.TXT": "[Intro]\r\nLa la"},
    ],
)
def test_the_cells_run_on_other_songs(run_cells, files, tmp_path, monkeypatch, capsys):
    for name, text in files.items():
        path = tmp_path / "songs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-16"))
    monkeypatch.setenv("WORDLABS_COURSE_DATA", str(tmp_path))
    names = run_cells()
    assert len(names["song_table"]) == len(files)
    weights = names["song_table"].size
    assert f"{weights} of {weights} weights agree" in capsys.readouterr().out


def test_an_instructors_songs_reach_the_notebook_and_change_no_mark(tmp_path):
    CourseFolder(tmp_path).run("init", "course")
    course = CourseFolder(tmp_path / "course", LAB)
    songs = course.root / "wordlabs/course-data/songs"
    shutil.rmtree(songs)
    (songs / "lullaby").mkdir(parents=True)
    (songs / "lullaby/hush.txt").write_text("[Verse]\nHush now, hush!", "utf-16")
    course.run("build", LAB)

    notebook = course.release()
    find(notebook, "tokenize")["source"] = (
        "def tokenize(song):\n    return ' '.join(song).split()\n\nprint(song_titles, song_styles)"
    )
    find(notebook, "term_frequency")["source"] = (
        "def term_frequency(bow):\n"
        "    return {word: n / sum(bow.values()) for word, n in bow.items() if n}"
    )
    course.submit("student01", notebook)
    course.run("grade", LAB)
    earned = {name: score for name, score in course.scores()["student01"].items() if score}
    assert earned == {"tokenize": 6, "term_frequency": 4.5}
    graded = course.root / "autograded/student01" / LAB / NOTEBOOK.name
    assert "['hush'] ['lullaby']" in graded.read_text("utf-8")
