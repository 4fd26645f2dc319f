"""Calls an answer on a case and reports what happened. It decides nothing.

An outcome is a dict with one of "value", "error" (and "message"), "unwritten" or "stopped", and
perhaps "changed" (an argument was altered) and "printed".
"""

import ast
import importlib
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

from wordlabs.checking.plain import encode

Outcome = dict[str, Any]
Namespace = dict[str, Any]

MAX_MESSAGE = 300
_MODULES = {"np": "numpy", "pd": "pandas"} | {n: n for n in ("keras", "torch", "wordlabs")}
_RESULT = "_result"


@cache
def compile_case(code: str) -> CodeType:
    tree = ast.parse(code)
    last = tree.body[-1]
    if not isinstance(last, ast.Expr):
        raise SyntaxError(f"a case must end with an expression: {code}")
    tree.body[-1] = ast.Assign([ast.Name(_RESULT, ast.Store())], last.value)
    return compile(ast.fix_missing_locations(tree), "<check>", "exec")


def probe(namespace: Namespace, name: str, cases: Iterable[CodeType]) -> list[Outcome]:
    """The outcome of each case for whatever `name` means in `namespace`."""
    if name not in namespace:
        return [{"unwritten": name} for _ in cases]
    streams = sys.stdin, sys.stdout, sys.stderr
    try:
        with warnings.catch_warnings(action="ignore"):
            outcomes: list[Outcome] = []
            # Two parts may ask different things of one case.
            run_once = cache(partial(_run, namespace[name], name))
            for case in cases:
                # Filling the memory takes seconds, and once is enough to know.
                full = outcomes[-1:] == [{"stopped": BREAKDOWNS[MemoryError]}]
                outcomes.append(outcomes[-1] if full else run_once(case))
            return outcomes
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


class _Sink(io.TextIOBase):
    """Notes that something was printed, and keeps none of it."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def _run(answer: Any, name: str, case: CodeType) -> Outcome:
    outcome: Outcome = {}
    scope: Namespace = {"SimpleNamespace": SimpleNamespace}
    for alias in _MODULES.keys() & _names(case):
        scope[alias] = importlib.import_module(_MODULES[alias])
    scope[name] = answer if isinstance(answer, type) else _watched(answer, outcome)
    sink = _Sink()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), sink, _Sink()
    try:
        exec(case, scope)
        outcome["value"] = encode(scope[_RESULT])
        if sink.used and outcome["value"] is None:
            outcome["printed"] = True
    except NotImplementedError as error:
        return {"unwritten": unwritten_function(error)}
    except (MemoryError, RecursionError, SystemExit) as error:
        # These are never the deliberate refusal that a contract may ask for.
        return {"stopped": BREAKDOWNS[next(k for k in BREAKDOWNS if isinstance(error, k))]}
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        outcome.update(error=type(error).__name__, message=str(error)[:MAX_MESSAGE])
    return outcome


BREAKDOWNS = {
    MemoryError: "it ran out of memory",
    RecursionError: "it went on calling itself without end",
    SystemExit: "it called exit()",
}


def _watched(function: Callable[..., Any], outcome: Outcome) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        arguments = [*args, *kwargs.values()]
        before = encode(arguments)
        result = function(*args, **kwargs)
        after = encode(arguments)
        # NaN differs from itself, but its repr does not.
        if after != before and repr(after) != repr(before):
            outcome["changed"] = True
        return result

    return call


def unwritten_function(error: NotImplementedError) -> str:
    """The name of the function whose stub raised `error`."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_code.co_qualname.partition(".")[0]


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def helpers_used(namespace: Namespace, name: str, candidates: Iterable[str]) -> list[str]:
    """Those of `candidates` that `name` mentions, itself or through other functions."""
    seen, waiting = {name}, [name]
    while waiting:
        value = namespace.get(waiting.pop())
        for member in vars(value).values() if isinstance(value, type) else [value]:
            function = getattr(member, "__wrapped__", member)
            if isinstance(function, FunctionType) and function.__globals__ is namespace:
                new = _names(function.__code__) - seen
                seen |= new
                waiting += new
    return [candidate for candidate in candidates if candidate in seen and candidate != name]


@dataclass
class Rebound:
    """Binds names in a namespace for the length of a `with` block."""

    namespace: Namespace
    bindings: Namespace

    def __enter__(self) -> None:
        self.before = dict(self.namespace)
        self.namespace.update(self.bindings)

    def __exit__(self, *_: object) -> None:
        for name in self.bindings:
            if name in self.before:
                self.namespace[name] = self.before[name]
            else:
                self.namespace.pop(name, None)
