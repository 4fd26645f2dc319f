from bs4 import BeautifulSoup
from classroom import words

from support.courses import ENVIRONMENT, find
from support.tiny_lab import HINTS, LAB, WRONG

# Tries to bring a hidden case to light, by printing it and by raising it.
TELLTALE = """\
def longest_word(words):
    print(words)
    raise ValueError(words)"""


def test_from_notebooks_to_pages(course):
    slipped = course.solved(split_words=WRONG["split_words"], why="If $a<b$, <b>order</b>.")
    find(slipped, "show")["outputs"] = [{"output_type": "stream", "text": "what I saw"}]
    course.submit("student01", slipped)
    course.submit(
        "student02", course.solved(split_words=WRONG["split_words"], longest_word=TELLTALE)
    )
    course.submit("student03", "%PDF-1.7")
    course.run("grade", expect=1)
    # Importing either would take longer than writing a large class's pages.
    for command in ("feedback", "report"):
        imports = course.run(command, env=ENVIRONMENT | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert [name for name in ("jinja2", "nbgrader", "nbconvert") if name in imports] == [
            "jinja2"
        ]

    files = sorted(course.root.glob(f"feedback/*/{LAB}/{LAB}.html"))
    first, second, third = pages = [BeautifulSoup(f.read_bytes(), "html.parser") for f in files]
    assert words(first.select_one(".total")) == "9 / 10 so far, with 5 more to be marked"
    split, count, _, _ = first.select(".exercise")
    assert [value.text for value in split("dd")] == [
        "split_words('A b')",
        "['a', 'b']",
        "['A', 'b']",
    ]
    assert split.text.count(HINTS["split_words"]) == 1
    assert split.select_one(".hint").text == HINTS["split_words"]
    assert "Marked with a correct split_words" in count.text
    assert first.select_one("#cell-why math").text == "a<b"
    assert words(first.select_one(".outputs")).startswith("what I saw As you saved it")
    assert "ValueError: ['a', 'b']" in second.text
    assert "PDF" in words(third.select_one(".notice"))
    for hidden in ("secret", "reference-only", "key=len", "mark(", "model answer", "Marking guide"):
        assert not any(hidden in page.text for page in pages), hidden

    report = BeautifulSoup((course.root / "reports" / f"{LAB}.html").read_bytes(), "html.parser")
    assert "2 share one mistake: slip in split_words" in words(report.select_one(".topic"))

    course.submit("student01", course.solved())
    course.run("grade", "--student", "student01")
    assert [file.exists() for file in files] == [False, True, True]
