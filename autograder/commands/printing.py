"""Printing text that may hold anything."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager


def list_by_reason(title: str, items: Iterable[tuple[str, str]], style: str = "") -> None:
    """Prints (who, why) pairs, with all who share a reason on one line."""
    by_reason = defaultdict(list)
    for who, why in items:
        by_reason[why].append(who)
    if by_reason:
        say(f"{title}:", style=style)
        say(*(f"  {', '.join(who)}: {why}" for why, who in by_reason.items()))


def say(*lines: str, style: str = "") -> None:
    from rich import get_console

    from autograder.intake.files import printable

    # A file's name may hold what a terminal would obey.
    shown = map(printable, lines)
    console = get_console()
    text = "\n".join(shown).encode(console.encoding, "replace").decode(console.encoding)
    console.out(text, style=style, highlight=False)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # With no thread to refresh it, the process can still be forked safely.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        title=Text(title, "bold") if title else None, title_justify="left", box=box.SIMPLE_HEAD
    )
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(value).replace("\n", " ")) for value in row))
    console = Console(color_system=None)
    # Into a file or a pipe, a row stays on one line.
    console.width = console.width if console.is_terminal else 400
    with console.capture() as captured:
        console.print(table)
    say(*(line.rstrip() for line in captured.get().split("\n")[:-1]))
