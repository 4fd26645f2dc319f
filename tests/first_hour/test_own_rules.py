"""Rules that an instructor writes in the course, as docs/writing.md allows."""

from support import tiny_lab

RULE = """
def equally_long(got, expected):
    return None if len(got) == len(expected) else "Another word is longer."
"""


def test_courses_own_rule_judges_a_hidden_case(course):
    old = 'call(["z", "secret", "yy"])'
    new = 'call(["z", "secret", "hidden"]).judged_by(equally_long)'
    (course.root / "autograder/checks/tiny.py").write_text(tiny_lab.CHECKS.replace(old, new) + RULE)
    course.run("build")
    right = tiny_lab.RIGHT["longest_word"]
    for student, word in (("as_long", "hidden"), ("shorter", "z")):
        answer = right.replace("return", f"return {word!r} if 'hidden' in words else")
        course.submit(student, course.solved(longest_word=answer))
    course.run("grade")
    scores = {student: marks["longest_word"] for student, marks in course.scores().items()}
    assert scores == {"as_long": 4, "shorter": 2}


def test_hint_may_not_need_a_rule_that_students_lack(course):
    with (course.root / "autograder/catalogue/tiny.toml").open("a") as catalogue:
        catalogue.write('recognised_by = "autograder.checks.tiny.equally_long"\n')
    (course.root / "autograder/checks/tiny.py").write_text(tiny_lab.CHECKS + RULE)
    assert "which students will not have" in course.run("build", expect=1).stderr
