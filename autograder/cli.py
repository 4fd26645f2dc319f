"""The `wordlabs` command."""

import sqlite3
import sys

import typer

from autograder.commands import authoring, marking, pages, term, trying, vectors
from wordlabs.errors import WordlabsError

app = typer.Typer(
    help="Build, grade and report on the wordlabs course. Run it in a course folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help appears in a third of the time.
    rich_markup_mode=None,
)
for commands in (authoring, vectors, marking, pages, term, trying):
    commands.register(app)


def main() -> None:
    try:
        app()
    except (WordlabsError, OSError, sqlite3.Error) as error:
        sys.exit(f"Error: {error}")
