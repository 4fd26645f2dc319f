"""Small writes to an existing gradebook, without the wait for nbgrader's import."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from autograder.course import Course
from autograder.record.gradebook import BUSY_SECONDS


@contextmanager
def transaction(course: Course) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(course.gradebook, timeout=BUSY_SECONDS)) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection
