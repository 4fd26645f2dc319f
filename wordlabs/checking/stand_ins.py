"""Functions that take the place of a student's helper, and get their results from elsewhere."""

import builtins
from collections.abc import Callable
from typing import Any

from wordlabs.checking.plain import Plain, decode, encode
from wordlabs.checking.probe import MAX_MESSAGE, Outcome


def stand_in(name: str, ask: Callable[[str, Plain], Outcome]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        outcome = ask(name, encode([args, kwargs]))
        if "value" not in outcome:
            raise getattr(builtins, outcome["error"], ValueError)(outcome["message"])
        return decode(outcome["value"], live=True)

    return call


def answer_call(function: Callable[..., Any], arguments: Plain) -> Outcome:
    """The other end: what `function` gives for the arguments that a stand-in got."""
    try:
        args, kwargs = decode(arguments, live=True)
        return {"value": encode(function(*args, **kwargs))}
    except Exception as error:
        return {"error": type(error).__name__, "message": str(error)[:MAX_MESSAGE]}
