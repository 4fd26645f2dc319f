"""What can be told about a cell's code without running it. The code may not even parse."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass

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
_TOP_LEVEL = re.compile(r"\n(?=[^\s)\]}#])")
_BUILTINS = frozenset(vars(builtins))

Import = ast.Import | ast.ImportFrom
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Assignment = ast.Assign | ast.AnnAssign


def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except _UNREADABLE:
        return None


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
            words = frozenset(re.findall(r"[^\W\d]\w*", source))
            return cls(False, frozenset(defined_names(source)), frozenset(), words - _BUILTINS)
        symbols = table.get_symbols()
        imports = {symbol.get_name() for symbol in symbols if symbol.is_imported()}
        binds = {symbol.get_name() for symbol in symbols if symbol.is_assigned()} | imports
        outer = {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
        # `text = text.lower()` binds a name, but needs it first.
        updated = {n for n in outer & binds if re.search(rf"\b{n}\s*=.*\b{n}\b", source)}
        needs = ((outer - binds) | updated | inner) - imports - _BUILTINS
        return cls(True, frozenset(binds), frozenset(imports), frozenset(needs))


def _globals_within(table: symtable.SymbolTable) -> Iterator[str]:
    for child in table.get_children():
        yield from (symbol.get_name() for symbol in child.get_symbols() if symbol.is_global())
        yield from _globals_within(child)


def statements(source: str) -> list[tuple[ast.stmt, str]]:
    """The top-level statements that parse, each with its text."""
    whole = parse(source)
    chunks = [(source, whole)] if whole else [(c, parse(c)) for c in _TOP_LEVEL.split(source)]
    found = []
    for text, tree in chunks:
        lines = text.split("\n")
        for node in tree.body if tree else []:
            first = min(n.lineno for n in (node, *getattr(node, "decorator_list", ())))
            own = lines[first - 1 : node.end_lineno]
            # Offsets count bytes, and matter where statements share a line.
            own[-1] = own[-1].encode()[: node.end_col_offset].decode()
            own[0] = own[0].encode()[node.col_offset :].decode()
            found.append((node, "\n".join(own)))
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
