"""A CSV file that can be written back with some cells changed and every other byte as it was.

The csv module can't do that: it forgets which cells were quoted, and how each line ended.
"""

import codecs
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from wordlabs.errors import WordlabsError

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_ZIP_OR_EXCEL = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


def heading(text: str) -> str:
    """`text` as headings are compared: "SIS Login ID" and "sis_login_id" are one."""
    return re.sub(r"[\W_]+", "", text).casefold()


@dataclass
class Row:
    line: int
    # As they stand in the file, quotes and all.
    raw: list[str]
    ending: str

    def __getitem__(self, column: int | None) -> str:
        text = self.raw[column].strip() if column is not None and column < len(self.raw) else ""
        if len(text) > 1 and text[0] == text[-1] == '"':
            return text[1:-1].replace('""', '"').strip()
        return text

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.raw))]


def _rows(text: str, separator: str) -> Iterator[Row]:
    between = re.escape(separator)
    cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{between}\r\n]*)({between}|\r*\n|\r|\Z)')
    raw, line = [], 1
    for found in cell.finditer(text):
        raw.append(found[1])
        if found[2] != separator:
            yield Row(line, raw, found[2])
            line += 1 + sum(part.count("\n") for part in raw)
            raw = []


@dataclass
class Table:
    file: Path
    encoding: str
    byte_order_mark: str
    separator: str
    above: list[Row]
    header: Row
    rows: list[Row]

    @classmethod
    def read(cls, file: Path, headings: Collection[str]) -> "Table":
        """The header is the first row with the most of `headings`."""
        try:
            data = file.read_bytes()
        except OSError as error:
            raise WordlabsError(f"{file} can't be read: {error.strerror}.") from error
        guess = None
        if not data.startswith(_ZIP_OR_EXCEL):
            guess = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if guess is None:
            raise WordlabsError(f"{file} is not a CSV file. Save it as CSV, in UTF-8.")
        # "utf_16" would drop the byte-order mark, and write this machine's in its place.
        encoding = _BYTE_ORDERS.get(data[:2], guess.encoding)
        text = data.decode(encoding)
        known, _, at, separator = max(
            (len(set(map(heading, row.cells)) & set(headings)), -at, at, separator)
            for separator in _SEPARATORS
            for at, row in enumerate(islice(_rows(text, separator), _ROWS_ABOVE_HEADER))
        )
        if not known:
            raise WordlabsError(
                f"{file} has no header row with a column such as ID, Identifier, username or "
                "email. If the LMS wrote its headings in another language, download it in English."
            )
        mark = "\ufeff" * text.startswith("\ufeff")
        rows = list(_rows(text.removeprefix(mark), separator))
        table = cls(file, encoding, mark, separator, rows[:at], rows[at], rows[at + 1 :])
        table._check()
        return table

    def _check(self) -> None:
        width = len(self.header.raw)
        for row in self.rows:
            if any(row.cells[width:]):
                raise self.error(row, f"it has more cells than the header's {width}")
            if any(
                c.lstrip().startswith('"') and not c.rstrip()[1:].endswith('"') for c in row.raw
            ):
                raise self.error(row, "a quotation mark is not closed")

    def column(self, *names: str) -> int | None:
        """The place of the first of `names` that heads a column."""
        headings = list(map(heading, self.header.cells))
        for name in map(heading, names):
            if headings.count(name) > 1:
                title = self.header[headings.index(name)]
                raise self.error(self.header, f"two columns are headed {title!r}")
            if name in headings:
                return headings.index(name)
        return None

    def require(self, name: str, kind: str) -> int:
        if (column := self.column(name)) is None:
            raise WordlabsError(f"{self.file} is not {kind}: it has no column {name!r}.")
        return column

    def where(self, row: Row) -> str:
        return f"{self.file}, line {row.line}"

    def error(self, row: Row, cause: str) -> WordlabsError:
        return WordlabsError(f"{self.where(row)}: {cause}.")

    def fill(self, row: Row, column: int, number: str) -> None:
        row.raw += [""] * (column + 1 - len(row.raw))
        quoted = self.separator in number or row.raw[column].startswith('"')
        row.raw[column] = f'"{number}"' if quoted else number

    def to_bytes(self) -> bytes:
        rows = (*self.above, self.header, *self.rows)
        text = "".join(self.separator.join(row.raw) + row.ending for row in rows)
        return (self.byte_order_mark + text).encode(self.encoding)
