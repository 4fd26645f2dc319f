import ast
import json
import shutil

import nbformat
import pytest
from environments import Environment, kit_of, kit_requirements, unzip_handout
from jupyter_client import KernelManager
from nbclient import NotebookClient

from autograder import cells
from autograder.answers import Solutions
from autograder.course import Course
from support import tiny_lab
from support.courses import PROJECT

LABS = Course.open(PROJECT).labs()
NO_NETWORK = """
import sys

def refuse_the_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("The lab reached for the network:", arguments, file=sys.stderr)
        raise OSError("offline")

sys.addaudithook(refuse_the_network)
"""
UNIX_ONLY = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


def contents(handout):
    """Every file of the handout and of its wheel."""
    wheel = kit_of(handout).root
    files = (file for file in handout.rglob("*") if file.is_file() and file.suffix != ".whl")
    packed = {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}
    return packed | {file.relative_to(handout).as_posix(): file.read_bytes() for file in files}


@pytest.mark.parametrize("lab", LABS)
def test_untouched_lab_runs_offline_with_only_the_handout(lab, student, handout, tmp_path):
    notebook = nbformat.read(handout / lab / f"{lab}.ipynb", as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(NO_NETWORK))
    manager = KernelManager()
    manager.kernel_spec.argv[0] = str(student.root / "bin/python")
    # Away from its own file, as in VS Code and on Colab.
    client = NotebookClient(notebook, km=manager, resources={"metadata": {"path": tmp_path}})
    client.execute(env=student.variables, cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    tests = list(filter(cells.is_test, notebook.cells))
    for test in tests:
        assert test.outputs[0].data["text/plain"].endswith("not attempted yet")
    assert outputs[-1].data["text/plain"].startswith(f"0 of {len(tests)} exercises")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["solutions", "autograder", "nbgrader"])
def test_a_student_has_none_of_the_instructors_packages(name, student):
    with pytest.raises(AssertionError, match=f"No module named '{name}'"):
        student.run("python", "-c", f"import {name}")


def test_handout_holds_no_solution(handout, whole_course):
    files = contents(handout)
    assert not [name for name in files if "solutions" in name or "autograder" in name]
    squeezed = b"".join(b"".join(files[name].split()) for name in files if ".npz" not in name)
    course = Course.open(whole_course.root)
    for file in (course.root / "solutions").glob("*.py"):
        for name, text in Solutions.read(course, file.stem).definitions.items():
            body = "".join(text.split("### BEGIN SOLUTION")[-1].split("### END")[0].split())
            assert len(body) < 40 or body.encode() not in squeezed, name


def test_kit_imports_nothing_that_windows_lacks(handout):
    trees = [ast.parse(text) for name, text in contents(handout).items() if name.endswith(".py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
    assert "os" in imported
    assert not imported & UNIX_ONLY
    assert not [line for line in kit_requirements(handout) if ";" in line or "wordlabs" in line]


def test_newer_handout_upgrades_the_kit_and_spares_the_students_work(course, tmp_path):
    student = Environment.create(tmp_path / "environment")
    student.borrow_everything()
    older = unzip_handout(course, tmp_path)
    student.install_handout(older)
    assert (older / "tiny/stop_words.txt").read_text() == "the\nand\n"
    (older / "tiny/tiny.ipynb").write_text("my work")

    (tmp_path / "mine.txt").write_text("cat 1 0\ndog 0 1\n")
    course.run("vectors", "use", tmp_path / "mine.txt")
    [mine] = course.root.glob("wordlabs/course-data/vectors/*.vectors")
    shutil.copy(mine, mine.with_stem("unused"))
    course.run("build")
    student.install_handout(unzip_handout(course, tmp_path))

    assert (older / "tiny/tiny.ipynb").read_text() == "my work"
    data = student.libraries / "wordlabs_kit/wordlabs/course-data"
    found = [file.name.split("-")[0] for file in data.rglob("*") if file.is_file()]
    assert sorted(found) == ["mine", "tiny.json"]
    load = "import wordlabs.vectors as v, wordlabs; wordlabs.start('tiny'); print(*v.load().itos)"
    assert student.run("python", "-c", load) == "cat dog\n"


def test_lab_built_earlier_goes_out_only_as_it_was_built(course, tmp_path):
    (course.root / "source/second").mkdir()
    (course.root / "source/second/second.ipynb").write_text(json.dumps(tiny_lab.notebook("second")))
    release, before = course.root / "release/tiny/tiny.ipynb", course.root / "handout.zip"
    as_built, old_handout = course.release(), before.read_bytes()

    release.write_text(json.dumps(course.solved()))
    assert "tiny.ipynb is not as it was built" in course.run("build", "second", expect=1).stderr
    assert before.read_bytes() == old_handout
    assert not (course.root / "release/second").exists()

    as_built["cells"][1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Oops"}]
    release.write_text(json.dumps(as_built))
    shutil.copy(course.root / "source/tiny/tiny.ipynb", release.with_name("my copy.ipynb"))
    course.run("build", "second")
    handout = unzip_handout(course, tmp_path)
    assert sorted(file.name for file in handout.glob("*/*.ipynb")) == ["second.ipynb", "tiny.ipynb"]
    assert "Oops" not in (handout / "tiny/tiny.ipynb").read_text()
