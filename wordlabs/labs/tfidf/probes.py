"""Files for the cases that need some, so that no check depends on the course's songs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def saved_as_files(texts: dict[str, str]) -> Iterator[list[Path]]:
    """Save each text under its file name in a temporary folder, and give the paths in order."""
    with TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        yield [Path(folder, name) for name in texts]
