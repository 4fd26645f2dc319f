"""Compares outcomes with the key, and names the mistake if it is a known one."""

import importlib
from dataclasses import dataclass
from typing import Any

from wordlabs.checking.compare import Comparison
from wordlabs.checking.key import Case, Key, Mistake, Rule
from wordlabs.checking.plain import decode
from wordlabs.checking.probe import Outcome

# The share of its marks that an answer keeps when it changes its arguments.
KEPT_WHEN_ARGUMENTS_CHANGE = 0.75


@dataclass
class Failure:
    case: Case
    outcome: Outcome
    remark: str
    # The result was right, but an argument was changed on the way.
    only_changed: bool = False


@dataclass
class Verdict:
    key: Key
    failures: list[Failure]
    attempted: bool
    mistake: Mistake | None = None

    @property
    def passed(self) -> list[bool]:
        failed = {failure.case.part for failure in self.failures if not failure.only_changed}
        return [part not in failed for part in range(len(self.key.titles))]

    @property
    def changed_arguments(self) -> bool:
        return any(_changed(failure.outcome, failure.case) for failure in self.failures)

    @property
    def is_explained(self) -> bool:
        """Whether it fails just the cases that its mistake does."""
        failed = {failure.case.code for failure in self.failures}
        return self.mistake is not None and failed == self.mistake.symptoms.keys()

    @property
    def share(self) -> float:
        """The part of the exercise's marks that was earned, from 0 to 1."""
        weights = self.key.weights
        earned = sum(weight for weight, ok in zip(weights, self.passed, strict=True) if ok)
        return earned / sum(weights) * (KEPT_WHEN_ARGUMENTS_CHANGE if self.changed_arguments else 1)


def judge(key: Key, cases: list[Case], outcomes: list[Outcome]) -> Verdict:
    failures = []
    for case, outcome in zip(cases, outcomes, strict=True):
        # Most outcomes are the reference's to the last digit.
        if outcome == case.expected:
            continue
        if (remark := _fault(key, case, outcome)) is not None:
            failures.append(Failure(case, outcome, remark))
        elif _changed(outcome, case):
            failures.append(Failure(case, outcome, "", only_changed=True))
    attempted = not all(outcome.get("unwritten") == key.name for outcome in outcomes)
    mistake = _recognise(key, cases, failures) if failures and attempted else None
    return Verdict(key, failures, attempted, mistake)


def _changed(outcome: Outcome, case: Case) -> bool:
    # Some contracts, such as a training step's, ask for an argument to be changed.
    return "changed" in outcome and "changed" not in case.expected


def _fault(key: Key, case: Case, outcome: Outcome) -> str | None:
    if "error" in case.expected:
        return None if "error" in outcome else ""
    if "value" not in outcome:
        return ""
    got, expected = decode(outcome["value"]), decode(case.expected["value"])
    if case.rule is None:
        return Comparison(key.tolerance, key.exact_types).difference(got, expected)
    return _apply(
        case.rule, got, expected, "Your result does not have the form that was asked for."
    )


def _apply(rule: Rule, got: Any, expected: Any, if_it_breaks: Any) -> Any:
    module, _, name = rule.function.rpartition(".")
    function = getattr(importlib.import_module(module), name)
    try:
        return function(got, expected, **rule.options)
    except Exception:
        return if_it_breaks


def _recognise(key: Key, cases: list[Case], failures: list[Failure]) -> Mistake | None:
    """The known mistake that explains most, of those whose every symptom the answer shows."""
    tried = {case.code for case in cases}
    failed = {failure.case.code: failure for failure in failures}
    best, explained = None, 0
    for mistake in key.mistakes:
        if mistake.recognised_by:
            count = sum(_shows(mistake.recognised_by, failure) for failure in failed.values())
            # A rule says less than exact symptoms do, so it must explain every failure.
            if best is None and count == len(failed):
                best = mistake
            continue
        symptoms = {code: seen for code, seen in mistake.symptoms.items() if code in tried}
        if len(symptoms) <= explained or not symptoms.keys() <= failed.keys():
            continue
        # Many slips raise the same error, so errors alone must account for everything.
        if len(symptoms) < len(failed) and not any("value" in s for s in symptoms.values()):
            continue
        if all(_alike(key, failed[code].outcome, seen) for code, seen in symptoms.items()):
            best, explained = mistake, len(symptoms)
    return best


def _shows(rule: Rule, failure: Failure) -> bool:
    outcomes = failure.outcome, failure.case.expected
    if not all("value" in outcome for outcome in outcomes):
        return False
    got, expected = (decode(outcome["value"]) for outcome in outcomes)
    shown = _apply(rule, got, expected, False)
    # A rule that compares numbers gives an array when the answer is one.
    return getattr(shown, "ndim", 0) == 0 and bool(shown)


def _alike(key: Key, outcome: Outcome, symptom: Outcome) -> bool:
    if outcome.keys() != symptom.keys() or outcome.get("error") != symptom.get("error"):
        return False
    if outcome == symptom or "value" not in outcome:
        return True
    comparison = Comparison(key.tolerance, key.exact_types)
    return comparison.difference(decode(outcome["value"]), decode(symptom["value"])) is None
