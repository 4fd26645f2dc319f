"""`wordlabs vectors use`"""

from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Choose the course's word vectors.", no_args_is_help=True)
    group.command()(use)
    app.add_typer(group, name="vectors")


def use(
    choice: Annotated[
        str,
        typer.Argument(
            metavar="NAME_OR_PATH",
            help="starter; glove.6B.50d (or 100d, 200d, 300d), which is downloaded; "
            "or a GloVe, word2vec or fastText text file: plain, gzip or zip.",
        ),
    ],
) -> None:
    """Use these word vectors from the next `wordlabs build` on."""
    from functools import partial

    from rich.console import Console

    from autograder.course import Course
    from autograder.vectors.install import install
    from autograder.vectors.setting import choose
    from wordlabs import vectors

    say = partial(Console().print, markup=False, highlight=False, emoji=False, soft_wrap=True)
    course = Course.open()
    name = install(course, choice, say)
    table = vectors.load(name, course.data)
    choose(course, name)
    say(f"The course now uses {name}: {len(table):,} words in {table.dimensions} dimensions.")
    say("Run `wordlabs build` to release labs with it. Until then, each is graded as released.")
