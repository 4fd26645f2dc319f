"""Lab 03: the notebook's own cells, on the course's songs and on an instructor's."""

from pathlib import Path

import nbformat
import pytest
from sklearn.cluster import KMeans

import wordlabs
from solutions import tfidf

NOTEBOOK = Path(__file__).parents[2] / "source/03-tf-idf/03-tf-idf.ipynb"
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


def test_every_map_has_two_groups_and_one_stray_song(run_cells):
    names = run_cells()
    flat = [names["flatten"](names["song_table"], dimensions) for dimensions in (2, 3)]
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
