"""The audit must be able to fail: each weakness of a check is put in, and must be reported."""

CHECKS, CATALOGUE = "autograder/checks/tiny.py", "autograder/catalogue/tiny.toml"


def add(course, text):
    with (course.root / CATALOGUE).open("a") as catalogue:
        catalogue.write(text)


def test_a_surviving_mutant_is_shown_until_it_is_declared_equivalent(course):
    course.replace_in(CHECKS, "secret reference-only", "secret")
    shown = course.run("audit", expect=1).stdout
    assert "- return [word.lower() for word in text.split() if word != 'reference-only']" in shown
    assert "+ return [word.lower() for word in text.split()]" in shown
    assert "mutants lose marks: under 98%" in shown

    add(
        course,
        "\n".join(
            line for line in shown.splitlines() if line.startswith(("  [[", "  change", "  reason"))
        ),
    )
    course.run("audit")

    course.replace_in(CHECKS, 'call("secret")', 'call("secret reference-only")')
    assert "Remove that entry" in course.run("audit", expect=1).stdout


def test_each_other_weakness_is_reported(course):
    course.replace_in(CHECKS, ', [call(f"{text(rng)} " * 3)]', "")
    add(
        course,
        """
[[longest_word.right]]
name = "gives None for no words"
edit = [["key=len", "key=len, default=None"]]

[[longest_word.mistake]]
name = "not wrong at all"
hint = "A hint."
edit = [["max(words", "max(list(words)"]]

[[longest_word.mistake]]
name = "the same slip again"
hint = "Another hint."
edit = [["max(words", "max(words[::-1]"]]

[[split_words.right]]
name = "looks at a hash"
edit = [["    return", "    assert hash('a') == HASH_UNDER_SEED_0\\n    return"]]
""".replace("HASH_UNDER_SEED_0", hash_under_seed_0(course)),
    )
    shown = course.run("audit", expect=1).stdout
    assert "'gives None for no words' loses marks on longest_word([])" in shown
    assert "'not wrong at all' gets full marks" in shown
    assert "'the same slip again' gets the hint of 'slip in longest_word'" in shown
    assert "'looks at a hash' gets marks that depend on hash order" in shown
    assert "count_words: hard-coding the examples earns 75%" in shown


def hash_under_seed_0(course):
    code = "print(hash('a'), end='')"
    return course.run("-c", code, program="python", env={"PYTHONHASHSEED": "0"}).stdout


def test_simulate_repeats_itself_and_keeps_away_from_real_work(course):
    def made(seed):
        course.run("simulate", "--students", 20, "--seed", seed)
        return [file.read_text() for file in sorted(course.root.glob("submitted/*/tiny/*.ipynb"))]

    first = made(1)
    assert len(set(first)) == 20
    assert made(2) != first
    assert made(1) == first

    real = course.submit("real", course.solved())
    assert "real submission" in course.run("simulate", expect=1).stderr
    assert real.exists()
