"""On a kernel with no Landlock, no way in runs a student's code unless it is told to."""

import errno
import sys

import pytest
from attempts import code_cell

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the old kernel is made by seccomp")


def without_landlock():
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def test_each_way_in_refuses(course, tmp_path):
    notebook = course.solved()
    notebook["cells"].append(code_cell(f"open('{tmp_path}/ran', 'w')"))
    course.submit("student07", notebook)
    for program, *arguments in (
        ("wordlabs", "grade"),
        ("wordlabs", "nbval", "--student", "student07"),
        ("nbgrader", "autograde", "tiny"),
    ):
        done = course.run(*arguments, program=program, expect=1, preexec_fn=without_landlock)
        assert "can't be confined here: this kernel offers no Landlock" in done.stderr
        assert "Use Linux 5.13 or later" in done.stderr
    assert not (tmp_path / "ran").exists()
    course.run("grade", "--unconfined", preexec_fn=without_landlock)
    assert (tmp_path / "ran").exists()
