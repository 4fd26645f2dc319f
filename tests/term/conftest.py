import json
import shutil
from pathlib import Path

import pytest
from lms_desk import Desk
from term_lab import LAB, write_source


@pytest.fixture
def desk(tmp_path):
    """A course of two empty labs, for what needs no grading."""
    root = tmp_path / "course"
    for lab in ("first", "second"):
        (root / "source" / lab).mkdir(parents=True)
        (root / "source" / lab / f"{lab}.ipynb").write_text(json.dumps({"cells": []}))
    (root / "nbgrader_config.py").write_text("c = get_config()\n")
    return Desk(root, "first")


@pytest.fixture(scope="session")
def built_term(tmp_path_factory):
    root = tmp_path_factory.mktemp("term")
    shutil.copy(Path(__file__).parents[2] / "nbgrader_config.py", root)
    write_source(root)
    Desk(root, LAB).run("build")
    return root


@pytest.fixture
def term(built_term, tmp_path):
    """A course with the project's own settings and one small lab, built."""
    return Desk(shutil.copytree(built_term, tmp_path / "course"), LAB)
