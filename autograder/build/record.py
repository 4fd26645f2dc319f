"""What the kit is told about a lab: its vectors, and its keys cut down to the public examples."""

import json
import math
from dataclasses import replace
from typing import Any

from autograder.judge.plan import Plan
from wordlabs.checking.key import Key
from wordlabs.errors import WordlabsError

_LEFT_OUT = {"value": {"kind": "other", "is": "any answer that works"}}


def lab_record(plan: Plan, released: dict[str, str], previous: dict[str, Any]) -> bytes:
    """`released` has the digest of each file of the release, by which edits are noticed."""
    exercises = {name: _public(key) for name, key in plan.keys.items()}
    exercises = json.loads(json.dumps(exercises, default=vars))
    # Another processor rounds differently, which is no reason to change a committed file.
    if _nearly_equal(exercises, previous.get("exercises")):
        exercises = previous["exercises"]
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(key)}" for name, key in exercises.items())
    return (
        f'{{"vectors": {json.dumps(plan.surroundings.vectors)},\n'
        f'"released": {json.dumps(released)},\n"exercises": {{\n{lines}\n}}}}\n'
    ).encode()


def _public(key: Key) -> Key:
    examples = []
    for case in key.select("example"):
        if case.rule and not case.rule.function.startswith("wordlabs."):
            raise WordlabsError(
                f"An example of {key.name} is judged by {case.rule.function}, which students will "
                "not have. Use that rule for hidden cases only."
            )
        # With no arguments, the reference's result is the whole solution.
        is_the_answer = case.rule and case.code == f"{key.name}()"
        examples.append(replace(case, expected=_LEFT_OUT) if is_the_answer else case)
    public = {case.code for case in examples}
    mistakes = []
    for mistake in key.mistakes:
        if (rule := mistake.recognised_by) and not rule.function.startswith("wordlabs."):
            raise WordlabsError(
                f"The mistake {mistake.name!r} of {key.name} is recognised by {rule.function}, "
                "which students will not have. Use one of the kit's rules, or none."
            )
        # A rule needs no symptoms, and random ones would change the record at every build.
        shown = set() if mistake.recognised_by else public
        symptoms = {code: seen for code, seen in mistake.symptoms.items() if code in shown}
        mistakes.append(replace(mistake, symptoms=symptoms))
    return replace(key, cases=examples, mistakes=mistakes)


def _nearly_equal(new: Any, old: Any) -> bool:
    match new, old:
        case dict(), dict():
            return list(new) == list(old) and all(map(_nearly_equal, new.values(), old.values()))
        case list(), list():
            return len(new) == len(old) and all(map(_nearly_equal, new, old))
        case float(), float():
            return repr(new) == repr(old) or math.isclose(new, old, rel_tol=2e-6, abs_tol=5e-7)
    return bool(new == old)
