"""Opening gradebook.db: through nbgrader to make it and describe labs in it, or else directly.

Importing nbgrader takes seconds, which a command that only reads or writes marks need not wait.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.course import Course
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from nbgrader.api import Gradebook

# How long to wait for formgrader, or another command, to finish writing.
BUSY_SECONDS = 120


@contextmanager
def open_gradebook(course: Course) -> Iterator["Gradebook"]:
    """nbgrader's Gradebook for the course, made if there is none."""
    from nbgrader.api import Gradebook
    from sqlalchemy import exc

    url = f"sqlite:///{course.gradebook}?timeout={BUSY_SECONDS}"
    try:
        if not course.gradebook.exists():
            _create(course.gradebook)
        with Gradebook(url, course.id or "default_course") as gradebook:
            yield gradebook
    except exc.OperationalError as error:
        raise WordlabsError(f"{course.gradebook.name}: {error.orig}.") from error


def _create(file: Path) -> None:
    """Whole or not at all: nbgrader takes a half-made gradebook for a finished one."""
    import tempfile

    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory
    from nbgrader.api import Base
    from nbgrader.dbutil import ALEMBIC_DIR
    from sqlalchemy import NullPool, create_engine

    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".gradebook-") as folder:
        draft = Path(folder, file.name)
        with create_engine(f"sqlite:///{draft}", poolclass=NullPool).begin() as connection:
            connection.exec_driver_sql("PRAGMA synchronous = OFF")
            Base.metadata.create_all(connection)
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        if not file.exists():
            draft.replace(file)


@contextmanager
def connect(course: Course) -> Iterator[sqlite3.Connection]:
    """To a gradebook that exists. What is not committed by the end is dropped."""
    try:
        with closing(sqlite3.connect(course.gradebook, timeout=BUSY_SECONDS)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        raise WordlabsError(f"{course.gradebook.name}: {error}.") from error


@contextmanager
def transaction(course: Course) -> Iterator[sqlite3.Connection]:
    with connect(course) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def query(course: Course, sql: str, *parameters: Any) -> list[sqlite3.Row]:
    """The rows of a SELECT; none if the gradebook or its table has yet to be made."""
    if not course.gradebook.exists():
        return []
    with connect(course) as connection:
        connection.row_factory = sqlite3.Row
        try:
            return connection.execute(sql, parameters).fetchall()
        except sqlite3.OperationalError as error:
            if "no such table" in str(error):
                return []
            raise
