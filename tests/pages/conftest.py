import shutil

import pytest
from classroom import Classroom


@pytest.fixture(scope="session")
def empty_room(tmp_path_factory):
    return Classroom.make(tmp_path_factory.mktemp("room"))


@pytest.fixture
def room(empty_room, tmp_path):
    return Classroom(shutil.copytree(empty_room.root, tmp_path / "room"))
