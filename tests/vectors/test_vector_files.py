"""Text files of vectors, as they come."""

import gzip
import io
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.vectors import text
from autograder.vectors.text import read
from wordlabs.errors import WordlabsError

WORDS = ["1990", "null", "nan", "n/a", '"', "#", "café", "a\xa0b", "\x85", "\u2028", "\ufeffx"]
MATRIX = np.arange(33, dtype=np.float32).reshape(11, 3) / 8 - 2
CLEAN = "".join(f"{w} {a} {b} {c}\n" for w, (a, b, c) in zip(WORDS, MATRIX, strict=True)).encode()
SEEDED = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture(params=[2**20, 30], ids=["one piece", "many pieces"])
def parse(request, tmp_path, monkeypatch):
    monkeypatch.setattr(text, "PIECE_BYTES", request.param)

    def parse(content, inside=""):
        (tmp_path / "set.txt").write_bytes(content)
        return read(tmp_path / "set.txt" / inside)

    return parse


FORMS = {
    "clean": CLEAN,
    "header": b"11 3\n" + CLEAN,
    "fastText": b"11 3\n" + CLEAN.replace(b"\n", b" \n"),
    "Windows": b"\xef\xbb\xbf" + (b"11 3\n" + CLEAN).replace(b"\n", b"\r\n"),
    "BOM": b"\xef\xbb\xbf" + CLEAN,
    "CRLF and trailing spaces": CLEAN.replace(b"\n", b" \r\n"),
    "CR": CLEAN.replace(b"\n", b"\r"),
    "no last newline": CLEAN[:-1],
    "blank lines": b"\n" + CLEAN.replace(b"\n", b"\n \n\n"),
    "tabs": CLEAN.replace(b" ", b"\t"),
    "padded": CLEAN.replace(b" ", b"   ").replace(b"\n", b"\n "),
    "plus signs": CLEAN.replace(b" 1.", b" +1."),
    "exponents": CLEAN.replace(b"0.125", b"1.25E-01"),
    "gzip": gzip.compress(CLEAN, mtime=0),
    "zip": zipped({"a/": "", "a/v.vec": CLEAN, "__MACOSX/a/._v.vec": "x", "README.txt": "x"}),
    "gzip in a zip": zipped({"v.vec.gz": gzip.compress(CLEAN)}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_table(parse, form):
    table = parse(FORMS[form])
    assert table.itos == WORDS
    assert np.array_equal(table.matrix, MATRIX)


def test_words_may_hold_spaces(parse):
    words = [". . .", "at name@domain.com", "formula 1 racing", "1 2/3", "cat"]
    table = parse("".join(f"{word} {row} 0.5\n" for row, word in enumerate(words)).encode())
    assert table.itos == words
    assert table.matrix[:, 0].tolist() == [0, 1, 2, 3, 4]


def test_a_repeated_word_keeps_its_first_vector(parse):
    table = parse(b"a 1 1\nb 2 2\na 3 3\n" * 9 + b"A 4 4\nb 5 5\n")
    assert (table.itos, table.matrix[:, 0].tolist()) == (["a", "b", "A"], [1, 2, 4])


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (b"x 1.5 2.5", "has 2 of the 3 numbers"),
        (b"x 1.5 2.5 ", "has 2 of the 3 numbers"),
        (b"x 1.5  2.5", "has 2 of the 3 numbers"),
        (b" 1.5 2.5 3.5", "has 2 of the 3 numbers"),
        (b"x 1.5 2.5 3.5 4.5", "has 4 numbers, not 3"),
        (b"x 1.5 2.5 3.5 y 1 2 3", "has 6 numbers, not 3"),
        (b"x 1.5 2.5 3.5y 1 2 3", "has 5 numbers, not 3"),
        (b"new york 1.5 2.5", "has 'york' where"),
        (b"x 1.5 nan 3.5", "has 'nan' where"),
        (b"x 1.5 1e99 3.5", "has '1e99' where"),
        (b"x 1.5 1_0 3.5", "has '1_0' where"),
        (b"caf\xe9 1 2 3", "is not UTF-8"),
    ],
)
def test_a_bad_line_is_refused_by_number(parse, line, fault):
    with pytest.raises(WordlabsError, match=f"set.txt: line 14 {fault}"):
        parse(b"23 3\r\n" + CLEAN + b"\n" + line + b"\n" + CLEAN)


def test_a_bad_first_line_gets_the_blame(tmp_path):
    (tmp_path / "set.txt").write_bytes(b"x 1 2\n" + CLEAN)
    with pytest.raises(WordlabsError, match="line 1 has 2 of the 3"):
        read(tmp_path / "set.txt")


BROKEN = {
    "no vectors in it": b"",
    "no vectors": b"5 3\n",
    "promises 12 words, but there are 11 when the file ends at line 12": b"12 3\n" + CLEAN,
    "promises 10 words": b"10 3\n" + CLEAN,
    "line 2 has 3 of the 4": b"11 4\n" + CLEAN,
    "should be like": b"cat,0.1,0.2\n",
    "not UTF-8 text": CLEAN.decode().encode("utf-16"),
    "binary model": b"1 3\ncat " + MATRIX[0].tobytes(),
    "bytes long": b"x" * 3_000_000,
    "dimensions are more than": b"1 99999999\ncat 1\n",
    "cut short": gzip.compress(CLEAN)[:-9],
    "damaged": zipped({"v.txt": CLEAN})[:-30],
    r"(?s)several files.*set.txt.b\.txt": zipped({"a.txt": CLEAN, "b.txt": CLEAN}),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(parse, fault):
    with pytest.raises(WordlabsError, match=fault):
        parse(BROKEN[fault])


def test_a_path_may_lead_into_a_zip(parse):
    archive = zipped({"a.txt": CLEAN, "more/b.txt": "cat 1 2\n"})
    assert parse(archive, "more/b.txt").itos == ["cat"]
    with pytest.raises(WordlabsError, match=r"has no c\.txt"):
        parse(archive, "c.txt")


@SEEDED
@given(
    st.dictionaries(
        st.text(st.characters(codec="utf-8", exclude_characters=" \t\n\r\v\f\0"), min_size=1),
        st.tuples(*[st.floats(width=32, allow_nan=False, allow_infinity=False)] * 2),
    )
)
def test_any_words_and_numbers_come_back_exactly(parse, points):
    points = {"first": (0.0, 1.0)} | points
    table = parse("".join(f"{word} {x} {y}\n" for word, (x, y) in points.items()).encode())
    assert table.itos == list(points)
    assert table.matrix.tolist() == [list(point) for point in points.values()]


@SEEDED
@given(st.text("01.eE+-_x,inf", min_size=1, max_size=5))
def test_any_field_is_read_as_python_reads_it_or_refused(parse, field):
    try:
        table = parse(CLEAN + f"odd 1 {field} 2\n".encode())
    except WordlabsError as error:
        assert "line 12 " in str(error)
    else:
        assert table["odd"][1] == np.float32(float(field))
