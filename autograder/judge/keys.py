"""Makes a module's answer keys, once: cases are drawn, and the reference and mistakes are run."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING

from autograder import library
from autograder.answers import Answer, Solutions, catalogue
from autograder.authoring import Check, Trial
from autograder.course import Course
from autograder.digests import checks_digest
from autograder.judge import own_rules
from autograder.repair.code import imported_modules
from autograder.storage import write_whole
from wordlabs import course_data
from wordlabs.checking import wording
from wordlabs.checking.judge import judge
from wordlabs.checking.key import Case, Key, Mistake, Rule
from wordlabs.checking.probe import Outcome
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from autograder.run.launcher import Launcher
    from autograder.run.reference import Reference

# A catalogued mistake may be an endless loop, and every build would wait for it.
MISTAKE_SECONDS = 3


@dataclass
class ModuleKeys:
    solutions: str
    keys: dict[str, Key]
    # What the reference was seen to import, which is worth importing ahead.
    imports: list[str]


def load_keys(
    course: Course, module: str, vectors: str, launcher: "Launcher | None", seed: int | None = None
) -> ModuleKeys:
    """The keys for the course's seed, from the cache if nothing has changed, or for `seed`."""
    if seed is not None:
        return _make(course, module, vectors, launcher, seed)
    seed = course.settings.seed
    file = course.work / "keys" / f"{module}-{checks_digest(course, [module], vectors, seed)}.json"
    if not file.exists():
        made = _make(course, module, vectors, launcher, seed)
        for old in file.parent.glob(f"{module}-*.json"):
            old.unlink(missing_ok=True)
        write_whole(file, json.dumps(made, default=vars).encode())
    stored = json.loads(content := file.read_bytes())
    keys = {name: Key.from_json(key) for name, key in stored["keys"].items()}
    # A rule that the course wrote beside its check can be imported only once that is loaded.
    if f'"function": "{own_rules.PACKAGE}'.encode() in content:
        library.checks(course, module)
        for key in keys.values():
            own_rules.make_portable(key)
    return ModuleKeys(**stored | {"keys": keys})


def _make(
    course: Course, module: str, vectors: str, launcher: "Launcher | None", seed: int
) -> ModuleKeys:
    # Under plain nbgrader each kernel imports this module, and nearly always finds the cache.
    from autograder.run.ahead import Surroundings, top_level
    from autograder.run.launcher import Launcher
    from autograder.run.reference import Reference
    from autograder.run.session import Session

    if launcher is None:
        with Launcher.for_course(course) as launcher:
            return _make(course, module, vectors, launcher, seed)
    solutions = Solutions.read(course, module)
    entries = catalogue(course, solutions)
    named = imported_modules(solutions.text)
    surroundings = Surroundings(vectors, libraries=top_level(named))
    launcher.warm_up(surroundings)
    with Session(launcher, surroundings, course.limits) as bare:
        loaded = set(bare.call(1, "modules"))
    with (
        course_data.using(course.data, vectors),
        Reference(
            lambda: Session(launcher, surroundings, course.limits), [solutions.text]
        ) as reference,
    ):
        checks = library.checks(course, module)
        keys = {}
        for name, check in checks.items():
            solutions.definition(name)
            keys[name] = _key(name, check, seed, reference)
        imports = [m for m in reference.session().call(1, "modules") if m not in loaded]
        for name, key in keys.items():
            key.mistakes = [_mistake(key, answer, reference) for answer in entries[name].mistakes]
    return ModuleKeys(solutions.text, keys, [*named, *imports])


def _key(name: str, check: Check, seed: int, reference: "Reference") -> Key:
    from autograder.run.watch import Stopped

    # Examples are the same in every course, so that they give away nothing of its seed.
    practice, marked = (check.draw(Random(f"{name} {of}")) for of in ("practice", seed))
    trials: dict[str, tuple[Case, Trial]] = {}
    for role, parts in (("example", practice), ("hidden", marked), ("spare", practice)):
        for index, part in enumerate(parts):
            for trial in part.examples if role == "example" else part.hidden:
                case = Case(trial.code(name), index, role, rule=trial.rule)  # type: ignore[arg-type]
                # A case may serve two parts, but a spare must never be a hidden case too.
                if role != "spare" or all(c.code != case.code for c, _ in trials.values()):
                    trials.setdefault(f"{index} {case.code}", (case, trial))
    cases = [case for case, _ in trials.values()]
    titles, weights = [part.title for part in practice], [part.weight for part in practice]
    key = Key(name, titles, weights, check.tolerance, check.exact_types, cases)
    if not titles or {case.part for case in key.select("example")} != set(range(len(titles))):
        raise WordlabsError(f"The check of {name} needs parts, each with at least one example.")
    try:
        outcomes = reference.session().probe(name, cases).outcomes
    except (Stopped, SyntaxError) as reason:
        raise WordlabsError(f"The reference's {name} could not be checked: {reason}.") from reason
    for (case, trial), outcome in zip(trials.values(), outcomes, strict=True):
        if ("error" if trial.should_raise else "value") not in outcome:
            wanted = "raise an error" if trial.should_raise else "give a result"
            raise WordlabsError(f"The reference should {wanted} for {case.code}, but: {outcome}")
        case.expected = _steady(outcome)
    # An outcome that equals the expected one is taken as right, so rules must be asked here.
    verdict = judge(key, cases, [outcome | {"asked": True} for outcome in outcomes])
    if verdict.failures:
        told = wording.explain(verdict, verdict.failures[0])
        raise WordlabsError(f"The reference does not pass its own check.\n\n{told}")
    return key


def _mistake(key: Key, answer: Answer, reference: "Reference") -> Mistake:
    from autograder.run.watch import Stopped

    cases = key.select("example", "hidden")
    try:
        session = reference.with_answer(answer.code)
        # Apart, as in grading: running out of memory ends the rest of a probe.
        outcomes = [
            outcome
            for role in ("example", "hidden")
            for outcome in session.probe(
                key.name, key.select(role), seconds=MISTAKE_SECONDS
            ).outcomes
        ]
    except Stopped as reason:
        outcomes = [{"stopped": str(reason)}] * len(cases)
    failures = judge(replace(key, mistakes=[]), cases, outcomes).failures
    rule = Rule(answer.recognised_by) if answer.recognised_by else None
    return Mistake(
        answer.name, answer.hint, {f.case.code: _steady(f.outcome) for f in failures}, rule
    )


def _steady(outcome: Outcome) -> Outcome:
    """Without the wording of errors, which is never compared, and varies with library versions."""
    return outcome | {field: "" for field in ("message", "stopped") if field in outcome}
