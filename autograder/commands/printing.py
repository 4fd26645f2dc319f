"""Printing text that may hold anything."""

from collections import defaultdict
from collections.abc import Iterable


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

    # A file's name may hold what a terminal would obey.
    shown = ("".join(c if c.isprintable() else "?" for c in line) for line in lines)
    console = get_console()
    text = "\n".join(shown).encode(console.encoding, "replace").decode(console.encoding)
    console.out(text, style=style, highlight=False)
