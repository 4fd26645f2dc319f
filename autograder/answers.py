"""Answers as text: a module's reference solutions, and its catalogue of other answers."""

import ast
import tomllib
from dataclasses import dataclass, field
from typing import Any

from autograder import library
from autograder.course import Course
from wordlabs.errors import WordlabsError


@dataclass(frozen=True)
class Solutions:
    module: str
    text: str
    # Each top-level function or class, in the order written.
    definitions: dict[str, str]

    @classmethod
    def read(cls, course: Course, module: str) -> "Solutions":
        file = library.solutions_file(course, module)
        text = library.read(file)
        try:
            tree = ast.parse(text)
        except SyntaxError as error:
            raise WordlabsError(f"{file}, line {error.lineno}: {error.msg}") from error
        lines = text.split("\n")
        definitions = {}
        for node in tree.body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                start, end = min(n.lineno for n in (node, *node.decorator_list)), node.end_lineno
                assert end is not None
                # The comment that ends the solution comes after the last statement.
                rest = end
                while rest < len(lines) and (lines[rest][:1].isspace() or not lines[rest]):
                    rest += 1
                definitions[node.name] = "\n".join(lines[start - 1 : rest]).rstrip()
        return cls(module, text, definitions)

    def definition(self, name: str) -> str:
        if name not in self.definitions:
            raise WordlabsError(f"solutions/{self.module}.py has no function or class {name}.")
        return self.definitions[name]


@dataclass(frozen=True)
class Answer:
    name: str
    code: str
    # Only a mistake has these.
    hint: str = ""
    recognised_by: str = ""


@dataclass
class Entry:
    """What the catalogue holds for one exercise."""

    right: list[Answer] = field(default_factory=list)
    mistakes: list[Answer] = field(default_factory=list)
    # Why a mutant can't be told from the reference, by its change.
    equivalent: dict[str, str] = field(default_factory=dict)


def catalogue(course: Course, solutions: Solutions) -> dict[str, Entry]:
    """An entry for every definition, empty where the catalogue has nothing."""
    file = library.catalogue_file(course, solutions.module)
    entries = {name: Entry() for name in solutions.definitions}
    try:
        tables = tomllib.loads(library.read(file)) if file.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise WordlabsError(f"{file}: {error}") from error
    for name, table in tables.items():
        reference = solutions.definition(name)
        try:
            for unknown in table.keys() - {"right", "mistake", "equivalent"}:
                raise ValueError(f"{unknown!r} is not right, mistake or equivalent")
            entries[name] = Entry(
                [_answer(item, reference, "") for item in table.get("right", [])],
                [_answer(item, reference, item["hint"]) for item in table.get("mistake", [])],
                {item["change"]: item["reason"] for item in table.get("equivalent", [])},
            )
        except KeyError as error:
            raise WordlabsError(f"{file}: an entry for {name} lacks its {error}.") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise WordlabsError(f"{file}: {name}: {error}") from error
    return entries


def _answer(item: dict[str, Any], reference: str, hint: str) -> Answer:
    code = reference if "edit" in item else item["code"]
    # The docstring may quote the very text that is edited.
    head, marker, body = code.partition("### BEGIN SOLUTION")
    for old, new in item.get("edit", []):
        if old not in head + body:
            raise ValueError(f"{item['name']!r} edits {old!r}, which the reference does not have")
        if old in body:
            body = body.replace(old, new)
        else:
            head = head.replace(old, new)
    code = without_markers((head + marker + body).strip("\n"))
    return Answer(item["name"], code, hint, item.get("recognised_by", ""))


def without_markers(code: str) -> str:
    return "\n".join(line for line in code.split("\n") if not line.rstrip().endswith(" SOLUTION"))
