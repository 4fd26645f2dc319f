"""`wordlabs vectors use PATH`, and loading what it stored."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from autograder.commands.vectors import register
from autograder.course import Course
from benchmarks import real_glove
from wordlabs import course_data, vectors
from wordlabs.errors import WordlabsError
from wordlabs.vectors import cache, starter

CONFIG = b'c = get_config()\nc.Wordlabs.vectors = "starter"\n'


@pytest.fixture(autouse=True)
def empty_course(tmp_path, monkeypatch):
    (tmp_path / "source").mkdir()
    (tmp_path / "nbgrader_config.py").write_bytes(CONFIG)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(course_data, "_started", {})
    for variable in ("WORDLABS_COURSE_DATA", "WORDLABS_VECTORS"):
        monkeypatch.delenv(variable, raising=False)


def use(choice, content=None):
    """The course's set afterwards, and what the command said."""
    if content is not None:
        Path(choice).write_text(content)
    app = typer.Typer()
    register(app)
    result = CliRunner().invoke(app, ["vectors", "use", str(choice)], catch_exceptions=False)
    return Course.open().settings.vectors, result.output


def stored():
    return sorted(Path(course_data.LOCATION, "vectors").glob("*"))


def test_real_glove_text_is_stored_exactly_and_parsed_once(tmp_path):
    file = real_glove.write_text(tmp_path, limit=8000)
    name, said = use(file)
    assert name.startswith("glove.6B.50d-")
    assert "Reading" in said and "8,000 words in 50 dimensions" in said
    assert "Reading" not in use(file)[1]
    file.unlink()
    table, (words, matrix) = vectors.load(name), real_glove.words_and_matrix()
    assert table.itos == words[:8000]
    for row in range(0, 8000, 400):  # before there is an index, and after
        assert np.array_equal(table[words[row]], matrix[row])
        assert words[8000 + row] not in table
    assert np.array_equal(table.vectors.numpy(), matrix[:8000])


def test_two_files_of_one_name_are_two_sets_and_a_lab_keeps_its_own():
    first, _ = use("my [bold] set.txt", "cat 1 2\n")
    second, said = use("my [bold] set.txt", "cat 3 4\ncat 5 6\n")
    assert "my [bold] set.txt" in said and "Lines left out: 1" in said
    (course_data.LOCATION / "labs").mkdir()
    (course_data.LOCATION / "labs/lab.json").write_text(json.dumps({"vectors": first}))
    course_data.start("lab")
    assert vectors.current_name() == first
    assert vectors.load()["cat"].tolist() == [1, 2]
    assert vectors.load(second)["cat"].tolist() == [3, 4]
    assert use(first)[0] == first


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '\ufeff"é"; c.Wordlabs.vectors = "x"  # é\r\n',
            '\ufeff"é"; c.Wordlabs.vectors = @  # é\r\n',
        ),
        ("# c.Wordlabs.vectors = 'x'", "# c.Wordlabs.vectors = 'x'\nc.Wordlabs.vectors = @\n"),
        ("c.Wordlabs.vectors='x'\n" * 2, "c.Wordlabs.vectors='x'\nc.Wordlabs.vectors=@\n"),
        ("c.Wordlabs.vectors = (\n  'x'\n  'y'\n)\n", "c.Wordlabs.vectors = (\n  @\n)\n"),
    ],
)
def test_only_the_setting_changes(before, after):
    Path("nbgrader_config.py").write_bytes(before.encode())
    name, _ = use("set.txt", "cat 1 2\n")
    assert Path("nbgrader_config.py").read_bytes().decode() == after.replace("@", f'"{name}"')


def test_a_setting_that_is_overridden_is_reported():
    Path("nbgrader_config.py").write_bytes(CONFIG + b"if c:\n    c.Wordlabs.vectors = 'x'\n")
    with pytest.raises(WordlabsError, match="sets it again"):
        use("set.txt", "cat 1 2\n")


@pytest.mark.parametrize(
    ("choice", "content", "cause"),
    [
        ("glove.6B.75d", None, "The sets are: starter, glove.6B.50d"),
        ("no/such.txt", None, "does not exist"),
        ("source", None, "is a folder"),
        ("set.txt", "cat 1 2\ndog 1 2\nox 1\n", "line 3"),
    ],
)
def test_a_refusal_changes_nothing(choice, content, cause):
    with pytest.raises(WordlabsError, match=cause):
        use(choice, content)
    assert Path("nbgrader_config.py").read_bytes() == CONFIG
    assert stored() == []


def test_a_conversion_that_is_killed_leaves_nothing_trusted():
    Path("set.txt").write_text("cat 1 2\n")
    dies_before_the_end = (
        "import os; os.fsync = lambda _: os._exit(9)\n"
        "from autograder.commands.vectors import use; use('set.txt')"
    )
    assert subprocess.run([sys.executable, "-c", dies_before_the_end]).returncode == 9
    assert Course.open().settings.vectors == "starter"
    name, said = use("set.txt")
    assert "Reading" in said
    assert [file.name for file in stored()] == [f"{name}.vectors"]


@pytest.mark.parametrize(
    "spoil",
    [lambda _: b"", lambda old: old[:-1], lambda old: old.replace(cache.FORMAT, b"?" * 18)],
    ids=["empty", "cut short", "another format"],
)
def test_a_spoilt_set_is_refused_then_made_again(spoil):
    name, _ = use("set.txt", "cat 1 2\n")
    (file,) = stored()
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(WordlabsError, match="damaged"):
        vectors.load(name)
    use("set.txt")
    assert vectors.load(name).itos == ["cat"]


def test_a_missing_set_is_never_replaced_by_another(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLABS_VECTORS", "glove.6B.100d")
    with pytest.raises(WordlabsError, match=r"glove\.6B\.100d are missing"):
        vectors.load()
    with pytest.raises(WordlabsError, match="are missing"):
        vectors.files("glove.6B.100d", tmp_path)
    with pytest.raises(WordlabsError, match="not the name of a set"):
        vectors.load("../set.txt")


def test_changing_a_table_spoils_no_other():
    name, _ = use("set.txt", "cat 1 2\ndog 3 4\n")
    table = vectors.load(name)
    table.vectors.zero_()
    table.itos.reverse()
    table.stoi.clear()
    fresh = vectors.load(name)
    assert (fresh.itos, fresh.stoi) == (["cat", "dog"], {"cat": 0, "dog": 1})
    assert fresh.matrix.tolist() == [[1, 2], [3, 4]]


def test_a_kit_needs_only_the_listed_files_and_numpy_and_writes_nothing(tmp_path):
    use("other.txt", "ox 1 2\n")
    name, _ = use("set.txt", "cat 1 2\ndog 3 4\n")
    data, kit = Course.open().data, tmp_path / "kit"
    assert vectors.files("starter", data) == []
    (file,) = vectors.files(name, data)
    (kit / "vectors").mkdir(parents=True)
    shutil.copy(file, kit / file.relative_to(data))
    student = f"""
import os, sys
sys.dont_write_bytecode = True
sys.modules.update(dict.fromkeys(["autograder", "pyarrow", "huggingface_hub", "torch"]))
os.environ["WORDLABS_COURSE_DATA"] = "kit"
from wordlabs import vectors
def read_only(event, details):
    assert event != "open" or not details[2] & (os.O_WRONLY | os.O_RDWR)
sys.addaudithook(read_only)
print(vectors.load({name!r}).nearest("cat")[0][0])
"""
    assert subprocess.check_output([sys.executable, "-c", student], text=True) == "dog\n"


def test_the_starter_is_saved_within_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(starter, "FILE", tmp_path / "starter.npz")
    vectors.save_starter(["é", "b"], [[0.5, 1], [2, 3]])
    with pytest.raises(WordlabsError, match="over 5,000,000"):
        vectors.save_starter(["a"], np.zeros((1, 2_500_000)))
    with pytest.raises(WordlabsError, match="finite"):
        vectors.save_starter(["a"], [[np.nan]])
    assert use("starter")[0] == "starter"
    table = vectors.load()
    assert (table.itos, table.matrix.tolist()) == (["é", "b"], [[0.5, 1], [2, 3]])
