"""Copies of a reference solution, each with one small mechanical change.

Mutation libraries rewrite files and run a test suite for each change. We need only the changed
text, of the lines between the solution markers.
"""

import ast
import difflib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_NAMES = {"min": "max", "any": "all", "argmin": "argmax", "zeros": "ones", "sum": "mean"}
_NAMES |= {new: old for old, new in _NAMES.items()} | {"sorted": "list", "lower": "upper"}


@dataclass(frozen=True)
class Mutant:
    code: str
    old: str
    new: str

    @property
    def change(self) -> str:
        """How the catalogue names it."""
        return f"{self.old}  ->  {self.new}"


def mutants(definition: str) -> list[Mutant]:
    tree, hidden = ast.parse(definition), _solution_lines(definition)
    original = ast.unparse(tree)
    found = {}
    for changed in _variants(tree, hidden, line=0):
        code = ast.unparse(ast.fix_missing_locations(changed))
        if code != original and code not in found:
            lines = list(difflib.ndiff(_stripped(original), _stripped(code)))
            old, new = ("; ".join(x[2:] for x in lines if x[0] == sign) for sign in "-+")
            found[code] = Mutant(code, old, new)
    return list(found.values())


def _stripped(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _solution_lines(definition: str) -> set[int]:
    lines, inside = set(), False
    for number, line in enumerate(definition.split("\n"), 1):
        inside = "BEGIN SOLUTION" in line or (inside and "END SOLUTION" not in line)
        if inside:
            lines.add(number)
    return lines


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _variants(node: ast.AST, hidden: set[int], line: int) -> Iterator[ast.AST]:
    """`node` with one change, in itself or anywhere below."""
    line = getattr(node, "lineno", line)
    if line in hidden:
        yield from _changes(node)
    # No check may depend on the wording of an error.
    if isinstance(node, ast.Raise):
        return
    for name, value in ast.iter_fields(node):
        if name in ("annotation", "returns"):
            continue
        if isinstance(value, ast.AST):
            yield from (_with(node, **{name: new}) for new in _variants(value, hidden, line))
        for index, item in enumerate(value if isinstance(value, list) else []):
            for new in _variants(item, hidden, line) if isinstance(item, ast.AST) else []:
                yield _with(node, **{name: [*value[:index], new, *value[index + 1 :]]})


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    yield from (operator() for operator in _OPERATORS.get(type(node), ()))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Constant(value=str(value)):
            yield ast.Constant("" if value else "x")
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp(left=left, op=op, right=right):
            if not isinstance(op, ast.Add | ast.Mult | ast.BitAnd):
                yield _with(node, left=right, right=left)
        case ast.Slice():
            yield from (_with(node, **{bound: None}) for bound in ("lower", "upper", "step"))
        case ast.comprehension(ifs=[_, *_]):
            yield _with(node, ifs=[])
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (body, otherwise)
        case ast.If(test=test):
            yield _with(node, test=ast.UnaryOp(ast.Not(), test))
        case ast.Call():
            yield from _changed_calls(node)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.stmt):
        yield ast.Pass()


def _changed_calls(call: ast.Call) -> Iterator[ast.AST]:
    match call.func:
        case ast.Name(id=name) if name in _NAMES:
            yield _with(call, func=ast.Name(_NAMES[name]))
        case ast.Attribute(attr=name) if name in _NAMES:
            yield _with(call, func=_with(call.func, attr=_NAMES[name]))
    if len(call.args) > 1:
        yield _with(call, args=[call.args[1], call.args[0], *call.args[2:]])
    for keyword in call.keywords:
        yield _with(call, keywords=[other for other in call.keywords if other is not keyword])
