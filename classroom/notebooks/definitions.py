"""Find where a name of ours is defined, and what that definition needs, by reading the source."""

import ast
import symtable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

OURS = ("engine", "classroom")


@dataclass(frozen=True)
class Definition:
    module: str
    name: str
    text: str

    @property
    def is_import(self) -> bool:
        """Whether it only brings the name in from a library."""
        return self.text.startswith(("import ", "from "))


@cache
def source_of(module: str) -> str:
    """It is read and not imported, since importing a template would run it."""
    spec = find_spec(module)
    assert spec
    assert spec.origin
    return Path(spec.origin).read_text(encoding="utf-8")


@cache
def find(module: str, name: str) -> Definition | None:
    """Return what `name` means at the top of a module, or None for one of Python's own names."""
    source = source_of(module)
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return _imported(module, node, alias)
        elif defines(node) == name:
            return Definition(module, name, text_of(node, source))
    return None


def _imported(
    module: str, node: ast.Import | ast.ImportFrom, alias: ast.alias
) -> Definition | None:
    name = alias.asname or alias.name
    if isinstance(node, ast.Import):
        return Definition("", name, f"import {ast.unparse(alias)}")
    origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
    if origin.partition(".")[0] in OURS:
        return find(origin, alias.name)
    return Definition("", name, f"from {origin} import {ast.unparse(alias)}")


def defines(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            return name
    return None


def text_of(node: ast.stmt, source: str) -> str:
    """Return a statement's whole lines, with its decorators and the comments directly above it."""
    lines = source.split("\n")
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return "\n".join(lines[first : node.end_lineno])


def names_used(code: str) -> list[str]:
    """Return the global names that some code reads, in the order in which it does."""
    tables, read = [symtable.symtable(code, "", "exec")], set()
    for table in tables:
        tables += table.get_children()
        read |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    in_order = sorted(names, key=lambda node: (node.lineno, node.col_offset))
    return [*dict.fromkeys(node.id for node in in_order if node.id in read)]
