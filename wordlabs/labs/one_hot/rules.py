"""Rules for results that vary from one answer, or one run, to the next."""


def under_megabytes(got: int, expected: int, *, limit: int) -> str | None:
    """Accept any use of memory that is too small to have held the dense matrix."""
    if got < limit:
        return None
    return (
        f"Your function held {got} MB at once. The dense matrix takes {limit} MB at a byte an "
        "entry, and a sparse one should need far less."
    )


def is_more(got: object, expected: object) -> bool:
    """Recognise a dense matrix made on the way, whose size depends on its number type."""
    return isinstance(got, int) and isinstance(expected, int) and got > expected


def is_reordered(got: list[str], expected: list[str]) -> bool:
    """Recognise the right words in another order, as a set gives them."""
    return isinstance(got, list) and sorted(got) == expected


def is_another_number(got: object, expected: int) -> bool:
    """Recognise the results of Python's `hash`, which are new in each process."""
    return isinstance(got, int) and got != expected
