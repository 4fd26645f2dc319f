"""An audit's findings, for the instructor."""

import json

from autograder.audit.labs import Audit

HEADINGS = (
    *("Lab", "Exercise", "Right answers\nwith full marks", "Mistakes\nnamed"),
    *("Mutants\ncaught", "Equivalent", "Hard-coding\nearns"),
)
MUTANTS_TO_CATCH = 0.98
HARD_CODING_UNDER = 0.5


def rows(audits: list[Audit]) -> list[tuple[object, ...]]:
    return [*((a.lab, a.name, *_figures([a])) for a in audits), ("All", "", *_figures(audits))]


def _figures(audits: list[Audit]) -> tuple[object, ...]:
    right = sum(len(a.entry.right) for a in audits)
    mistakes = sum(len(a.entry.mistakes) for a in audits)
    caught, counted = _caught(audits)
    hard_coded = [a.hard_coded for a in audits if a.hard_coded is not None]
    return (
        f"{right - sum(len(a.right_faults) for a in audits)} of {right}",
        f"{mistakes - sum(len(a.mistake_faults) for a in audits)} of {mistakes}",
        f"{caught} of {counted}",
        sum(len(a.equivalent) for a in audits),
        f"{max(hard_coded):.0%}" if hard_coded else "-",
    )


def _caught(audits: list[Audit]) -> tuple[int, int]:
    counted = sum(len(a.mutants) - len(a.equivalent) for a in audits)
    return counted - sum(len(a.survivors) for a in audits), counted


def survivors(audits: list[Audit]) -> list[str]:
    return [
        f"A mutant of {audit.name} gets full marks:\n- {mutant.old}\n+ {mutant.new}\n"
        f"Add a case that tells them apart or, if none can, put this in "
        f"autograder/catalogue/{audit.module}.toml:\n"
        f'  [[{audit.name}.equivalent]]\n  change = {json.dumps(mutant.change)}\n  reason = "..."'
        for audit in audits
        for mutant in audit.survivors
    ]


def faults(audits: list[Audit]) -> list[str]:
    found = []
    for audit in audits:
        name = audit.name
        found += [f"{name}: the right answer {n!r} {w}." for n, w in audit.right_faults.items()]
        found += [f"{name}: the mistake {n!r} {w}." for n, w in audit.mistake_faults.items()]
        for change in sorted(audit.entry.equivalent.keys() - {m.change for m in audit.equivalent}):
            found.append(f"{name}: no mutant with full marks is {change!r}. Remove that entry.")
        if (audit.hard_coded or 0) >= HARD_CODING_UNDER:
            found.append(
                f"{name}: hard-coding the examples earns {audit.hard_coded:.0%}. "
                "Give each part hidden cases."
            )
    caught, counted = _caught(audits)
    if caught < MUTANTS_TO_CATCH * counted:
        found.append(
            f"Only {caught} of {counted} mutants lose marks: under {MUTANTS_TO_CATCH:.0%}."
        )
    return found
