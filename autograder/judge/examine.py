"""Gives each cell of a rebuilt notebook its marks, and the reason in words for the student."""

import builtins
import errno
import math
import re
import textwrap
from contextlib import suppress

from autograder.digests import digest
from autograder.judge.assess import Assessment, Assessor
from autograder.judge.probing import SessionProber
from autograder.record.result import CellResult
from autograder.repair.blueprint import Role, Slot
from autograder.repair.rebuild import Step
from autograder.run.notebook import NotebookRun, OutOfTime
from autograder.run.reference import Reference
from wordlabs.checking import wording
from wordlabs.checking.judge import Failure, judge
from wordlabs.checking.key import Key
from wordlabs.checking.probe import BREAKDOWNS

_MISSING_MODULE = re.compile(r"No module named '(?!solutions|autograder)([\w.]{1,60})'")
_MISSING_NAME = re.compile(r"name '(\w+)' is not defined")
_DISK_FULL = (f"[Errno {errno.ENOSPC}]", f"[Errno {errno.ENOENT}] No usable temporary directory")
_NUMBER = re.compile(r"(?:np\.\w+\()?([-+.\de]+)\)?")


class Examination:
    def __init__(self, run: NotebookRun, keys: dict[str, Key], reference: Reference) -> None:
        self._run, self._rebuilt = run, run.rebuilt
        self._keys = [keys[name] for name in run.rebuilt.blueprint.exercises]
        self._innocent = False
        self._prober = SessionProber(
            lambda: run.session(innocent=self._innocent), reference, run.limits.check_seconds
        )
        self._assessor = Assessor(self._prober)
        self._evidence: dict[str, Failure | None] = {}
        self._unfinished = ""

    def results(self) -> list[CellResult]:
        try:
            self._examine()
        except OutOfTime as reason:
            self._unfinished = str(reason)
        return [self._result(s) for s in self._rebuilt.blueprint.slots if s.points is not None]

    def _examine(self) -> None:
        self._run.session()
        examples_are_safe = not self._run.knows_secrets
        for key in self._keys:
            self._assessor.try_examples(key)
        for key in self._keys:
            self._assessor.assess(key)
        self._run.knows_secrets = self._innocent = True
        with suppress(OutOfTime):
            for name, assessment in self._assessor.done.items():
                self._evidence[name] = self._find_evidence(assessment, examples_are_safe)

    def _find_evidence(self, assessment: Assessment, examples_are_safe: bool) -> Failure | None:
        """A failure that may be shown: not hidden, and from a process that knew nothing hidden."""
        verdict = assessment.verdict
        if not verdict.failures or not verdict.attempted or assessment.was_stopped:
            return None
        shown = [failure for failure in verdict.failures if failure.case.role == "example"]
        if shown and examples_are_safe and not assessment.stand_ins:
            return wording.smallest(verdict, shown)
        key, parts = verdict.key, {failure.case.part for failure in verdict.failures}
        cases = [case for case in key.select("example", "spare") if case.part in parts]
        probed = self._prober(key.name, cases, [], assessment.stand_ins)
        if probed.was_stopped:
            return None
        return wording.smallest(verdict, judge(key, cases, probed.outcomes).failures)

    def _result(self, slot: Slot) -> CellResult:
        assert slot.points is not None
        title = slot.exercise[1] if slot.exercise else slot.id
        result = CellResult(self._rebuilt.blueprint.name, slot.id, title, slot.points, None)
        answer = self._rebuilt.step_of[slot.answer] if slot.answer else None
        if answer and slot.answer:
            result.answer, result.attempted = slot.answer.id, answer.is_students
            # A blank answer stays the same answer when its stub is reworded.
            result.answer_digest = digest(answer.source.strip() if answer.is_students else "")
        if slot.exercise:
            self._mark_exercise(result, answer)
        elif slot.role is Role.TEST:
            self._mark_test(result, self._rebuilt.step_of[slot])
        elif slot in self._rebuilt.doubts:
            result.doubt = self._rebuilt.doubts[slot]
        elif not result.attempted:
            result.score, result.explanation = 0, f"{title}: not attempted"
        if slot.role is Role.TEST and result.score != result.points and answer:
            self._blame_the_cell(result, answer)
            if slot.answer in self._rebuilt.doubts:
                result.doubt = self._rebuilt.doubts[slot.answer]
        return result

    def _mark_exercise(self, result: CellResult, answer: Step | None) -> None:
        name = result.title
        if not (assessment := self._assessor.done.get(name)):
            result.doubt = f"not checked, as {self._unfinished}"
            return
        verdict, evidence = assessment.verdict, self._evidence.get(name)
        result.score = round(verdict.share * result.points, 2)
        if not verdict.attempted:
            is_written = answer and answer.is_students
            said = "not finished, or not defined under this name" if is_written else "not attempted"
            result.explanation = f"{name}: {said}"
            return
        result.attempted = True
        result.explanation = wording.explain(verdict, evidence)
        if verdict.mistake:
            result.mistake, result.hint = verdict.mistake.name, verdict.mistake.hint
        if verdict.failures and not evidence:
            _add(result, _about_hidden_failures(assessment))
        if assessment.stand_ins and (helpers := wording.listed(assessment.faulty_helpers)):
            _add(result, f"Marked with a correct {helpers}, so that one mistake costs marks once.")
        if verdict.failures and assessment.faulty_helpers and name in self._prober.beyond_stand_ins:
            result.doubt = "it calls a faulty earlier answer, and could not be tried without it"
        for failure in verdict.failures:
            message = failure.outcome.get("message", "")
            if message.startswith(_DISK_FULL):
                result.doubt = "the disk was full while it was checked: grade again with --force"
            elif failure.case.role == "example":
                _doubt_if_module_is_missing(result, self._failed_import(message) or message)

    def _failed_import(self, message: str) -> str:
        """If a name is undefined as its cell could not import a module, what that cell said."""
        if found := _MISSING_NAME.match(message):
            for step, run in self._run.runs.items():
                is_shown = step not in self._run.withheld
                if run.error == "ModuleNotFoundError" and is_shown and found[1] in step.names.binds:
                    return run.message
        return ""

    def _mark_test(self, result: CellResult, step: Step) -> None:
        """A plain nbgrader test. Unlike nbgrader, we take no marks for a warning."""
        run = self._run.runs.get(step)
        result.score = 0
        if step in self._run.stopped:
            said = f"had to be stopped: {self._run.stopped[step]}"
        elif run is None:
            result.score, result.doubt = None, f"not checked, as {self._unfinished}"
            return
        elif run.error:
            said = "failed" + (f" with {run.error}" if _is_builtin_error(run.error) else "")
        else:
            result.score = partial_credit(run.result, result.points)
            said = "passed" if result.score == result.points else "passed in part"
        result.explanation = (
            f"{result.title}: {said if result.attempted or result.score else 'not attempted'}"
        )

    def _blame_the_cell(self, result: CellResult, answer: Step) -> None:
        run = self._run.runs.get(answer)
        if answer in self._run.stopped:
            _add(result, f"Its cell had to be stopped: {self._run.stopped[answer]}.")
        elif run and run.error and answer.is_students:
            message = "" if answer in self._run.withheld else run.message
            name = run.error if message or _is_builtin_error(run.error) else "an error"
            _add(result, f"Its cell ended with {name[:80]}" + (f": {message}" if message else "."))
            _doubt_if_module_is_missing(result, message)


def _add(result: CellResult, sentence: str) -> None:
    result.explanation += "\n\n" + textwrap.indent(textwrap.fill(sentence, wording.WIDTH), "  ")


def _is_builtin_error(name: str) -> bool:
    """Any other name is the student's own choice, and could spell out a hidden test."""
    kind = getattr(builtins, name, None)
    return isinstance(kind, type) and issubclass(kind, BaseException)


def _about_hidden_failures(assessment: Assessment) -> str:
    failures = assessment.verdict.failures
    # When the process is ended, the hidden cases, which come last, all have our reason for it.
    outcome = failures[-1 if assessment.was_stopped else 0].outcome
    if assessment.was_stopped or outcome.get("stopped") in BREAKDOWNS.values():
        return f"Your code had to be stopped: {outcome['stopped']}."
    how = f"raises {outcome['error']}" if _is_builtin_error(outcome.get("error", "")) else "fails"
    return (
        f"It {how} on an input that is used only for marking. Read what the docstring says about "
        "each line marked ✗, and about special cases such as empty input."
    )


def _doubt_if_module_is_missing(result: CellResult, message: str) -> None:
    if found := _MISSING_MODULE.match(message):
        result.doubt = f"it imports {found[1]}, which is not installed here"


def partial_credit(last_value: str | None, points: float) -> float:
    """nbgrader reads a test's last value as its score, and anything else as full marks."""
    found = _NUMBER.fullmatch(last_value or "")
    with suppress(ValueError):
        if found and math.isfinite(score := float(found[1])) and score >= 0:
            return min(score, points)
    return points
