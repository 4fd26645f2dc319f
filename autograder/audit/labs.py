"""Runs each exercise's real check on right answers, known mistakes and mutants."""

from collections.abc import Callable
from concurrent.futures import as_completed
from dataclasses import dataclass, field, replace

from autograder.answers import Answer, Entry, Solutions, catalogue
from autograder.audit.bench import Bench
from autograder.audit.mutants import Mutant, mutants
from autograder.course import Course
from autograder.judge.plan import released_plan
from autograder.pool import Pool, cores
from autograder.run.launcher import Launcher
from wordlabs import course_data
from wordlabs.checking.judge import judge
from wordlabs.checking.key import Key


@dataclass
class Audit:
    """One exercise's. An answer counts as sound only if it was so under every seed."""

    lab: str
    module: str
    name: str
    entry: Entry
    mutants: list[Mutant]
    # What went wrong, by the answer's name.
    right_faults: dict[str, str] = field(default_factory=dict)
    mistake_faults: dict[str, str] = field(default_factory=dict)
    unnoticed: set[Mutant] = field(default_factory=set)
    # The most that returning the examples' results earns. None where there is nothing else to ask.
    hard_coded: float | None = None

    @property
    def equivalent(self) -> list[Mutant]:
        return [
            m for m in self.mutants if m in self.unnoticed and m.change in self.entry.equivalent
        ]

    @property
    def survivors(self) -> list[Mutant]:
        return [m for m in self.mutants if m in self.unnoticed and m not in self.equivalent]


def audit_labs(
    course: Course, labs: list[str], seeds: int, on_progress: Callable[[], None]
) -> list[Audit]:
    with Pool(min(cores(), len(labs))) as pool:
        futures = [pool.submit(_audit_lab, course, lab, seeds) for lab in labs]
        for _ in as_completed(futures):
            on_progress()
    return [audit for future in futures for audit in future.result()]


def _audit_lab(course: Course, lab: str, seeds: int) -> list[Audit]:
    with (
        Launcher.for_course(course) as launcher,
        replace(Launcher.for_course(course), hash_seed=1) as reordered,
    ):
        plan = released_plan(course, lab, launcher)
        audits = _blank_audits(course, lab, [b.exercises for b in plan.blueprints])
        others = [a.code for audit in audits for a in audit.entry.right + audit.entry.mistakes]
        with (
            course_data.using(course.data, plan.surroundings.vectors),
            Bench(course, plan, launcher, others) as bench,
            Bench(course, plan, reordered, others) as second,
        ):
            # The examples are the same under every seed.
            subtle = {
                audit.name: [
                    mutant
                    for mutant in audit.mutants
                    if not bench.try_mutant(plan.keys[audit.name], mutant.code, "example").failures
                ]
                for audit in audits
            }
            for turn in range(seeds):
                seed = course.settings.seed + turn
                keys = released_plan(course, lab, launcher, seed).keys if turn else plan.keys
                for audit in audits:
                    _try_catalogue(audit, keys, [bench] if turn else [bench, second], seed)
                    _try_hard_coding(audit, keys[audit.name])
                    for mutant in subtle[audit.name]:
                        if not bench.try_mutant(keys[audit.name], mutant.code, "hidden").failures:
                            audit.unnoticed.add(mutant)
    return audits


def _blank_audits(course: Course, lab: str, notebooks: list[dict[str, str]]) -> list[Audit]:
    exercises = {name: module for found in notebooks for name, module in found.items()}
    solutions = {module: Solutions.read(course, module) for module in set(exercises.values())}
    entries = {module: catalogue(course, found) for module, found in solutions.items()}
    return [
        Audit(lab, module, name, entries[module][name], mutants(solutions[module].definition(name)))
        for name, module in exercises.items()
    ]


def _try_catalogue(audit: Audit, keys: dict[str, Key], benches: list[Bench], seed: int) -> None:
    for answers, faults in (
        (audit.entry.right, audit.right_faults),
        (audit.entry.mistakes, audit.mistake_faults),
    ):
        for answer in answers:
            if fault := _fault(answer, audit.name, keys, benches):
                faults.setdefault(answer.name, f"{fault} (seed {seed})")


def _fault(answer: Answer, name: str, keys: dict[str, Key], benches: list[Bench]) -> str:
    trial, *others = (bench.try_answer(keys, name, answer.code) for bench in benches)
    verdict = trial.assessment.verdict
    if any(other.assessment.verdict.share != verdict.share for other in others):
        return "gets marks that depend on hash order"
    if trial.casualties:
        return f"costs marks in {', '.join(trial.casualties)}"
    if not answer.hint:
        if not verdict.failures:
            return ""
        first = verdict.failures[0]
        return f"loses marks on {first.case.code[:200]}: {first.remark or str(first.outcome)[:200]}"
    if not verdict.failures:
        return "gets full marks"
    if verdict.mistake is None or verdict.mistake.name != answer.name:
        return f"gets the hint of {verdict.mistake.name!r}" if verdict.mistake else "gets no hint"
    return ""


def _try_hard_coding(audit: Audit, key: Key) -> None:
    """An answer that knows the examples by heart, and gives one of their results to all else."""
    known = {case.code: case.expected for case in key.select("example")}
    cases = key.select("example", "hidden")
    if all(case.code in known for case in cases) and all(case.rule for case in cases):
        return
    for fallback in known.values():
        share = judge(key, cases, [known.get(case.code, fallback) for case in cases]).share
        audit.hard_coded = max(audit.hard_coded or 0, share)
