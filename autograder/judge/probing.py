"""Probes answers that live in another process, with the reference at hand for stand-ins."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from autograder.judge.assess import Probed
from autograder.run.reference import Reference
from autograder.run.session import Session
from autograder.run.watch import Stopped
from wordlabs.checking.key import Case
from wordlabs.checking.plain import Plain
from wordlabs.checking.probe import Outcome


@dataclass
class SessionProber:
    session: Callable[[], Session]
    reference: Reference
    seconds: float
    # Exercises for which a stand-in had to pass on something, such as a model, that is not data.
    beyond_stand_ins: set[str] = field(default_factory=set)

    def __call__(
        self, name: str, cases: Sequence[Case], earlier: Sequence[str], stand_ins: Sequence[str]
    ) -> Probed:
        asked: Counter[bytes] = Counter()

        def oracle(helper: str, arguments: Plain) -> tuple[Outcome, float]:
            reply = self.reference.ask(helper, arguments, self.seconds, asked)
            if not reply.is_all_data:
                self.beyond_stand_ins.add(name)
            return reply.outcome, reply.seconds

        try:
            return self.session().probe(name, cases, earlier, stand_ins, oracle, self.seconds)
        except Stopped as reason:
            return Probed([{"stopped": str(reason)}] * len(cases), [], was_stopped=True)
