import shutil

import pytest

from support import tiny_lab
from support.courses import CourseFolder


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Makes a copy of a built course that has only the tiny lab."""
    original = tmp_path_factory.mktemp("original")
    tiny_lab.write_course(original)
    CourseFolder(original).run("build")

    def copy():
        return CourseFolder(shutil.copytree(original, tmp_path_factory.mktemp("course") / "course"))

    return copy


@pytest.fixture
def course(new_course):
    return new_course()
