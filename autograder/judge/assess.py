"""Decides what each exercise earns. The grader, the audit and plain nbgrader all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from wordlabs.checking.judge import Verdict, judge
from wordlabs.checking.key import Case, Key
from wordlabs.checking.probe import Outcome


@dataclass
class Probed:
    outcomes: list[Outcome]
    # The earlier exercises that this one calls.
    helpers: list[str]
    # Whether the process had to be ended, so that nothing is known of any one case.
    was_stopped: bool = False


class Prober(Protocol):
    def __call__(
        self, name: str, cases: Sequence[Case], earlier: Sequence[str], stand_ins: Sequence[str]
    ) -> Probed: ...


@dataclass
class Assessment:
    verdict: Verdict
    was_stopped: bool = False
    # Helpers in whose place the reference's were used.
    stand_ins: list[str] = field(default_factory=list)
    faulty_helpers: list[str] = field(default_factory=list)


@dataclass
class Assessor:
    """Takes one notebook's exercises in order, remembering which were at fault."""

    prober: Prober
    done: dict[str, Assessment] = field(default_factory=dict)
    _examples: dict[str, Probed] = field(default_factory=dict)

    def try_examples(self, key: Key) -> None:
        """Done for every exercise first, so that no hidden case can show in their outcomes."""
        # Waiting a second time for a helper that is known to hang would tell us nothing.
        hung = [name for name, probed in self._examples.items() if probed.was_stopped]
        earlier = list(self._examples)
        if hung and set(hung) & set((known := self.prober(key.name, [], earlier, [])).helpers):
            outcomes = self._examples[hung[0]].outcomes[:1] * len(key.select("example"))
            self._examples[key.name] = Probed(outcomes, known.helpers, was_stopped=True)
        else:
            self._examples[key.name] = self.prober(key.name, key.select("example"), earlier, [])

    def assess(self, key: Key) -> Assessment:
        if key.name not in self._examples:
            self.try_examples(key)
        examples, hidden = self._examples.pop(key.name), key.select("hidden")
        earlier = [name for name in self.done if name != key.name]
        if examples.was_stopped:
            rest = Probed(examples.outcomes[:1] * len(hidden), [], was_stopped=True)
        else:
            rest = self.prober(key.name, hidden, earlier, [])
        cases = key.select("example") + hidden
        best = Assessment(judge(key, cases, examples.outcomes + rest.outcomes), rest.was_stopped)

        # One mistake costs marks once: try again with the reference in place of the helpers. Even
        # right ones can differ from it in ways that this answer trips over.
        if best.verdict.failures and best.verdict.attempted and earlier:
            helpers = rest.helpers
            if rest.was_stopped:
                helpers = self.prober(key.name, [], earlier, []).helpers
            faulty = [name for name in helpers if self.done[name].verdict.failures]
            if faulty or (helpers and not best.verdict.is_explained):
                again = self.prober(key.name, cases, earlier, helpers)
                verdict = judge(key, cases, again.outcomes)
                gain = verdict.share - best.verdict.share
                if gain > 0 or (gain == 0 and (faulty or verdict.is_explained)):
                    best = Assessment(verdict, again.was_stopped, helpers)
            best.faulty_helpers = faulty
        self.done[key.name] = best
        return best
