"""What a lab's cells call: `start`, `check`, `ready` and `progress`."""

import os
import sys

from wordlabs import course_data
from wordlabs.checking import panels, wording
from wordlabs.checking.judge import Verdict, judge
from wordlabs.checking.key import Key
from wordlabs.checking.probe import Namespace, compile_case, probe
from wordlabs.errors import WordlabsError


def start(lab: str) -> None:
    """Say which lab this notebook is."""
    course_data.start(lab)


def check(name: str) -> None:
    """Try your function `name` on the public examples, and show how it did."""
    verdict = _try(_key(name), _callers_names())
    text = wording.explain(verdict, wording.smallest(verdict))
    # nbgrader's Validate button knows a failure only by an error.
    if verdict.failures and os.environ.get("NBGRADER_EXECUTION") == "validate":
        raise CheckFailed(text)
    _display(text, panels.verdict_panel(verdict))


def ready(*names: str) -> bool:
    """Whether you have written these functions. If not, say calmly which are missing."""
    namespace = _callers_names()
    missing: dict[str, None] = {}
    for name in names:
        [outcome] = probe(namespace, name, [compile_case(_key(name).cases[0].code)])
        if "unwritten" in outcome:
            missing[outcome["unwritten"]] = None
    if missing:
        them = "them" if len(missing) > 1 else "it"
        listed = wording.listed(missing)
        text = f"This cell uses your {listed}. Write {them}, then run it again."
        _display(text, panels.panel("note", text))
    return not missing


def progress() -> None:
    """Show how every exercise stands, and how to hand the lab in."""
    namespace = _callers_names()
    verdicts = [_try(_key(name), namespace) for name in course_data.record()["exercises"]]
    done = sum(not verdict.failures for verdict in verdicts)
    title = f"{done} of {len(verdicts)} exercises pass their checks"
    rows = [f"{panels.SIGNS[panels.state(v)]} {wording.headline(v)}" for v in verdicts]
    steps = (
        "To hand in: finish the written answers, restart the kernel and run all cells, save, and "
        f"upload the one file `{course_data.started_lab()}.ipynb` where your course collects work. "
        "Marking tries the same rules as these checks, on more inputs."
    )
    kind = "pass" if done == len(verdicts) else "note"
    _display(
        "\n".join([title, *rows, steps]),
        panels.panel(kind, title, panels.lines(rows) + panels.paragraph(steps)),
    )


class CheckFailed(AssertionError):
    _render_traceback_ = WordlabsError._render_traceback_


def _callers_names() -> Namespace:
    return sys._getframe(2).f_globals


def _key(name: str) -> Key:
    exercises = course_data.record()["exercises"]
    if name not in exercises:
        raise WordlabsError(
            f"This kit has no check called {name!r}; it has {', '.join(exercises)}. If the "
            "notebook is newer than the kit, install the kit from your newest handout."
        )
    return Key.from_json(exercises[name])


def _try(key: Key, namespace: Namespace) -> Verdict:
    cases = [compile_case(case.code) for case in key.cases]
    return judge(key, key.cases, probe(namespace, key.name, cases))


def _display(text: str, html: str) -> None:
    from IPython.display import display

    display({"text/plain": text, "text/html": html}, raw=True)
