"""Rules that a course wrote beside its checks. A worker elsewhere lacks that file."""

import importlib
import pickle
import sys
import uuid
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from wordlabs.checking.key import Key, Rule
from wordlabs.errors import WordlabsError

PACKAGE = "autograder.checks."

# The judge finds a rule by its dotted name. Here each that has come has a name of its own, since
# one worker may serve two courses, and keeps it for as long as its key is held.
_received: WeakValueDictionary[str, Callable[..., Any]] = WeakValueDictionary()


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in _received:
        raise AttributeError(name)
    return _received[name]


class OwnRule(Rule):
    """It is pickled with its code, and all that this uses from the course's check files."""

    def __getstate__(self) -> bytes:
        import cloudpickle

        for name, module in list(sys.modules.items()):
            if name.startswith(PACKAGE):
                cloudpickle.register_pickle_by_value(module)
        home, _, name = self.function.rpartition(".")
        try:
            return cloudpickle.dumps((getattr(importlib.import_module(home), name), self.options))
        except (pickle.PicklingError, TypeError) as error:
            raise WordlabsError(f"{self.function} can't be sent to a worker: {error}.") from error

    def __setstate__(self, state: bytes) -> None:
        self._code, self.options = pickle.loads(state)
        _received[name := uuid.uuid4().hex] = self._code
        self.function = f"{__name__}.{name}"


def make_portable(key: Key) -> None:
    for case in key.cases:
        if case.rule and case.rule.function.startswith(PACKAGE):
            case.rule = OwnRule(case.rule.function, case.rule.options)
