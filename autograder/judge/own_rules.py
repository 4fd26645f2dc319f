"""Rules that a course wrote beside its checks. A worker elsewhere lacks that file."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordlabs.checking.key import Key, Rule
from wordlabs.errors import WordlabsError

PACKAGE = "autograder.checks."


@dataclass(kw_only=True)
class OwnRule(Rule):
    """It is pickled with its code, and all that this uses from the course's check files."""

    loaded: Callable[..., Any]

    def load(self) -> Callable[..., Any]:
        return self.loaded

    def __getstate__(self) -> bytes:
        import cloudpickle

        for name, module in list(sys.modules.items()):
            if name.startswith(PACKAGE):
                cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(vars(self))
        except (pickle.PicklingError, TypeError) as error:
            raise WordlabsError(f"{self.function} can't be sent to a worker: {error}.") from error

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))


def attach(key: Key) -> None:
    """Give the key's cases their rules' code. The check file must have been loaded."""
    for case in key.cases:
        if (rule := case.rule) and rule.function.startswith(PACKAGE):
            case.rule = OwnRule(rule.function, rule.options, loaded=rule.load())
