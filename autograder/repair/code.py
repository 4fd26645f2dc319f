"""What can be told about a cell's code without running it. The code may not even parse."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate

_MAX_CHUNKS = 500
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_IMPORTED = re.compile(r"^[ \t]*(?:import|from)[ \t]+([\w.]+)", re.MULTILINE)
_DEFINED = re.compile(
    r"^(?:[ \t]{0,3}(?:async def|def|class)[ \t]+(\w+)[ \t]*[(:]|(\w+)[ \t]*=(?!=))", re.MULTILINE
)
_INSTALL = re.compile(
    r"^([ \t]*)(?:[!%][ \t]*)?(?:python3? -m |\{sys\.executable\} -m |uv )?"
    r"(?:pip3?|conda|mamba|apt|apt-get)(?: -\w+)* install\b.*",
    re.MULTILINE,
)
# A statement's lines, with its decorators and its `else` or `except`.
_TOP_LEVEL = re.compile(
    r"^(?:@.*\n){0,9}+.+(?:\n(?![^\s)\]}#]).*|\n(?:else|elif|except|finally)\b.*)*+", re.MULTILINE
)
_MAGIC = re.compile(r"^([ \t]*)(?:(\w+)[ \t]*=[ \t]*)?[%!](?!=).*", re.MULTILINE)
_WORD = re.compile(r"[^\W\d]\w*")
_BUILTINS = frozenset(vars(builtins))
_LOOK_UP_BY_TEXT = frozenset({"eval", "exec", "globals"})

Import = ast.Import | ast.ImportFrom
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Assignment = ast.Assign | ast.AnnAssign


def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except _UNREADABLE:
        return None


def compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT))
    except _UNREADABLE:
        return False


def defined_names(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINED.findall(source)}


def imported_modules(source: str) -> list[str]:
    return _IMPORTED.findall(source)


def without_installs(source: str) -> str:
    """There is no network to install from, and pip would take long to find that out."""
    if "install" not in source:
        return source
    return _INSTALL.sub(lambda line: f"{line[1]}pass  # {line[0].strip()}", source)


@dataclass(frozen=True)
class Names:
    """The notebook-wide names of one cell."""

    is_python: bool
    binds: frozenset[str]
    imports: frozenset[str]
    # Those that it expects other cells to have bound.
    needs: frozenset[str]

    @classmethod
    def of(cls, source: str) -> "Names":
        try:
            with warnings.catch_warnings(action="ignore"):
                table = symtable.symtable(source, "<cell>", "exec")
            inner = set(_globals_within(table))
        except _UNREADABLE:
            words = frozenset(_WORD.findall(source)) - _BUILTINS
            plain = _MAGIC.sub(lambda line: f"{line[1]}{line[2] or '_'} = 0", source)
            if plain != source and parse(plain):
                return cls(False, cls.of(plain).binds, frozenset(), words)
            return cls(False, frozenset(defined_names(source)), frozenset(), words)
        symbols = table.get_symbols()
        imports = {symbol.get_name() for symbol in symbols if symbol.is_imported()}
        binds = {symbol.get_name() for symbol in symbols if symbol.is_assigned()} | imports
        outer = {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
        needs = (outer - binds) | inner
        # A cell of definitions and imports alone is not worth parsing again.
        if any(symbol.is_assigned() and not symbol.is_namespace() for symbol in symbols):
            needs |= binds & _read_before_bound(source)
        if needs & _LOOK_UP_BY_TEXT:
            needs.update(_WORD.findall(source))
        return cls(
            True, frozenset(binds), frozenset(imports), frozenset(needs - imports - _BUILTINS)
        )


def _read_before_bound(source: str) -> set[str]:
    """`text = text.lower()` and `total += 1` bind a name, but need it first."""
    tree = parse(source)
    bound: set[str] = set()
    early = set()
    waiting: list[ast.AST] = [tree] if tree else []
    while waiting:
        match node := waiting.pop():
            case ast.Name(name, ast.Store()):
                bound.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                bound.add(name)
            case ast.Name(name) | ast.AugAssign(ast.Name(name)) if name not in bound:
                early.add(name)
            # The last to be put on the list is looked at first.
            case ast.Assign(targets, value):
                waiting += [*targets, value]
            case ast.AnnAssign(target, _, ast.expr() as value):
                waiting += [target, value]
            case ast.For(target, values, body, orelse):
                waiting += reversed([values, target, *body, *orelse])
            case _:
                waiting += reversed(list(ast.iter_child_nodes(node)))
    return early


def _globals_within(table: symtable.SymbolTable) -> Iterator[str]:
    for child in table.get_children():
        if isinstance(child, symtable.Function):
            yield from child.get_globals()
        else:
            yield from (symbol.get_name() for symbol in child.get_symbols() if symbol.is_global())
        yield from _globals_within(child)


def statements(source: str) -> list[tuple[ast.stmt, str]]:
    """The top-level statements that parse, each with its text."""
    whole = parse(source)
    texts = [] if whole else _TOP_LEVEL.findall(source)[:_MAX_CHUNKS]
    chunks = [(source, whole)] if whole else [(text, parse(text)) for text in texts]
    found = []
    for text, tree in chunks:
        # Offsets count bytes, and matter where statements share a line.
        encoded = text.encode()
        starts = [0, 0, *accumulate(map(len, encoded.splitlines(keepends=True)))]
        for node in tree.body if tree else []:
            first = min(n.lineno for n in (node, *getattr(node, "decorator_list", ())))
            end = starts[node.end_lineno or first] + (node.end_col_offset or 0)
            found.append((node, encoded[starts[first] + node.col_offset : end].decode()))
    return found


def mentions(node: ast.AST, names: Collection[str]) -> bool:
    return any(isinstance(part, ast.Name) and part.id in names for part in ast.walk(node))


def is_same_code(source: str, other: str) -> bool:
    """Whether the two differ only in comments, docstrings and layout."""
    try:
        first, second = _shape(source), _shape(other)
    except RecursionError:
        return False
    return first is not None and first == second


def _shape(source: str) -> str | None:
    if (tree := parse(source)) is None:
        return None
    for node in ast.walk(tree):
        if isinstance(node, Definition) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)
