"""Measures the memory that a student's function needs. The check decides what is too much."""

import tracemalloc
from collections.abc import Callable


def peak_megabytes(function: Callable[..., object], *arguments: object) -> int:
    """Return the most memory that Python and NumPy held during one call, in whole megabytes."""
    function(*arguments)  # Imports made on a first call are not the function's own cost.
    tracemalloc.start()
    try:
        function(*arguments)
        return tracemalloc.get_traced_memory()[1] // 10**6
    finally:
        tracemalloc.stop()
