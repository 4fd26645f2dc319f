import json

import pytest
from lms_desk import Desk


@pytest.fixture
def desk(tmp_path):
    """A course of two empty labs, for what needs no grading."""
    root = tmp_path / "course"
    for lab in ("first", "second"):
        (root / "source" / lab).mkdir(parents=True)
        (root / "source" / lab / f"{lab}.ipynb").write_text(json.dumps({"cells": []}))
    (root / "nbgrader_config.py").write_text("c = get_config()\n")
    return Desk(root, "first")


@pytest.fixture
def term(course):
    return Desk(course.root, course.lab)
