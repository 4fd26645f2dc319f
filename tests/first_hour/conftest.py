import shutil
import subprocess
import sys

import pytest
from environments import Environment, kit_requirements, unzip_handout

from autograder.build.course_folder import make_course
from support.courses import PROJECT, CourseFolder


@pytest.fixture(scope="session")
def whole_course(tmp_path_factory):
    """A course with all six labs built: one now, the others as they are committed."""
    course = CourseFolder(tmp_path_factory.mktemp("whole") / "course")
    make_course(course.root)
    shutil.copytree(PROJECT / "release", course.root / "release")
    course.run("build", "01-tokenization")
    return course


@pytest.fixture(scope="session")
def handout(whole_course, tmp_path_factory):
    return unzip_handout(whole_course, tmp_path_factory.mktemp("downloads"))


@pytest.fixture(scope="session")
def student(handout, tmp_path_factory):
    """An environment with the handout's kit, what that asks for, and nothing else."""
    environment = Environment.create(tmp_path_factory.mktemp("student"))
    environment.borrow(kit_requirements(handout))
    environment.install_handout(handout)
    return environment


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The project as it stands, in a repository of its own."""
    root = tmp_path_factory.mktemp("repository")
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=PROJECT)
    for name in listed.decode().split("\0"):
        if (PROJECT / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, root / name)
    someone = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All", "--no-gpg-sign"]):
        subprocess.run(["git", *someone, *step], cwd=root, check=True)
    return root


@pytest.fixture(scope="session")
def instructor(repository, tmp_path_factory):
    """An environment with the project installed from a wheel, itself built from the sdist."""
    dist = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "-nxo", dist, repository], check=True)
    environment = Environment.create(tmp_path_factory.mktemp("instructor"))
    environment.borrow_everything()
    environment.pip("install", "--no-deps", "--ignore-installed", *dist.glob("*.whl"))
    return environment
