"""A verdict in the words of a good teaching assistant."""

import textwrap
from collections.abc import Iterable

from wordlabs.checking.judge import Failure, Verdict
from wordlabs.checking.plain import decode
from wordlabs.checking.preview import brief
from wordlabs.checking.probe import MAX_MESSAGE, Outcome

WIDTH = 88
_UNCHANGED = "leaves its arguments unchanged"


def headline(verdict: Verdict) -> str:
    name = verdict.key.name
    if not verdict.attempted:
        return f"{name}: not attempted yet"
    passed = [ok for _, ok in parts(verdict)]
    if all(passed):
        return f"{name}: all {len(passed)} checks passed" if passed[1:] else f"{name}: passed"
    return f"{name}: {sum(passed)} of {len(passed)} checks passed"


def parts(verdict: Verdict) -> list[tuple[str, bool]]:
    titled = list(zip(verdict.key.titles, verdict.passed, strict=True))
    return [*titled, (_UNCHANGED, False)] if verdict.changed_arguments else titled


def smallest(verdict: Verdict, failures: list[Failure] | None = None) -> Failure | None:
    """The failure that is quickest to read, of those that the hint is about."""
    hinted = verdict.mistake.symptoms if verdict.mistake else {}
    return min(
        verdict.failures if failures is None else failures,
        key=lambda f: (f.case.code not in hinted, f.only_changed, len(f.case.code)),
        default=None,
    )


def listed(names: Iterable[str]) -> str:
    return " and ".join(", ".join(names).rsplit(", ", 1))


def evidence(failure: Failure) -> list[tuple[str, str]]:
    """The rows For, expected and you gave."""
    rows = [("For", failure.case.code)]
    if failure.only_changed:
        return rows
    if failure.case.rule is None or "error" in failure.case.expected:
        for digits in (3, 9):
            expected = _said(failure.case.expected, digits, name_error=False)
            if expected != (got := _said(failure.outcome, digits)):
                break
        return [*rows, ("expected", expected), ("you gave", got)]
    return [*rows, ("you gave", _said(failure.outcome, 3))]


def _said(outcome: Outcome, digits: int, name_error: bool = True) -> str:
    if "value" in outcome:
        return brief(decode(outcome["value"]), digits)
    if "error" not in outcome:
        return "no result"
    if not name_error:
        return "an error, such as ValueError"
    return f"{outcome['error']}: {outcome.get('message', '')}"[:MAX_MESSAGE]


def advice(verdict: Verdict, failure: Failure | None) -> list[str]:
    hint = [verdict.mistake.hint] if verdict.mistake else []
    if failure is None:
        return hint
    remark = [failure.remark] if failure.remark else []
    return remark + (hint or _general_hint(verdict.key.name, failure))


def _general_hint(name: str, failure: Failure) -> list[str]:
    outcome = failure.outcome
    if "stopped" in outcome:
        return [f"Your code had to be stopped: {outcome['stopped']}."]
    if outcome.get("unwritten") == name:
        return ["This input reaches a `raise NotImplementedError()` that is still in your code."]
    if "unwritten" in outcome:
        return [f"It calls {outcome['unwritten']}, which is not written yet."]
    if failure.only_changed:
        return ["The result is right, but an argument was changed on the way. Work on a copy."]
    if outcome.get("error") == "NameError":
        return ["Is the name misspelt, or defined in a cell that has not been run?"]
    if "value" in outcome and "error" in failure.case.expected:
        return ["This input has no answer, so `raise` an error: a message or None is not enough."]
    if "printed" in outcome:
        return ["Your function prints, but returns nothing. `return` hands the result back."]
    if "value" in outcome and outcome["value"] is None:
        return ["A function that ends without `return` gives None."]
    return []


def explain(verdict: Verdict, failure: Failure | None) -> str:
    """The whole verdict as plain text. `failure` is the one case to show, if any may be."""
    if not verdict.attempted or not verdict.failures:
        return headline(verdict)
    blocks = ["\n".join(f"{'✓' if ok else '✗'} {title}" for title, ok in parts(verdict))]
    if failure:
        rows = (f"{a:<12}" + b.replace("\n", "\n" + " " * 12) for a, b in evidence(failure))
        blocks.append("\n".join(rows))
    blocks += [textwrap.fill(sentence, WIDTH) for sentence in advice(verdict, failure)]
    return headline(verdict) + "\n\n" + textwrap.indent("\n\n".join(blocks), "  ")
