"""An exercise's answer key: its cases, what the reference gave, and what known mistakes give.

The kit holds keys cut down to their public examples. The grader holds them whole.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from wordlabs.checking.probe import Outcome


@dataclass
class Rule:
    """A function that judges a result where many are right, by its dotted name."""

    function: str
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class Case:
    code: str
    part: int
    # A spare is drawn like a hidden case but never marked, so feedback may show it.
    role: Literal["example", "hidden", "spare"]
    expected: Outcome = field(default_factory=dict)
    rule: Rule | None = None


@dataclass
class Mistake:
    name: str
    hint: str
    # What the mistake gives, by the code of each case that it fails.
    symptoms: dict[str, Outcome]
    recognised_by: Rule | None = None


@dataclass
class Key:
    name: str
    titles: list[str]
    weights: list[float]
    tolerance: float
    exact_types: bool
    cases: list[Case]
    mistakes: list[Mistake] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Key":
        def rule(stored: dict[str, Any] | None) -> Rule | None:
            return Rule(**stored) if stored else None

        cases = [Case(**c | {"rule": rule(c["rule"])}) for c in data["cases"]]
        mistakes = [
            Mistake(**m | {"recognised_by": rule(m["recognised_by"])}) for m in data["mistakes"]
        ]
        return replace(cls(**data), cases=cases, mistakes=mistakes)

    def select(self, *roles: str) -> list[Case]:
        return [case for case in self.cases if case.role in roles]
