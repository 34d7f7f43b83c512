"""The engine's own source, as a student would have typed it: no types, and no unused parts."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from textwrap import dedent, indent
from typing import Any

from .definitions import Definition, defines, source_of, text_of


def replaced(code: str, changes: Iterable[tuple[ast.expr | ast.stmt, str]]) -> str:
    """Return the code with other text in place of some of its nodes. Its comments stay."""
    text = code.encode()  # the parser counts columns in bytes
    starts = [0, 0, *(line.end() for line in re.finditer(b"\n", text))]
    for node, new in sorted(changes, key=lambda c: (-c[0].lineno, -c[0].col_offset)):
        assert node.end_lineno
        assert node.end_col_offset
        start = starts[node.lineno] + node.col_offset
        text = text[:start] + new.encode() + text[starts[node.end_lineno] + node.end_col_offset :]
    return text.decode()


def without_types(code: str) -> str:
    """A class keeps the types of its fields, which a dataclass needs."""
    tree, lines = ast.parse(code), code.split("\n")
    kept = {each for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for each in node.body}
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    for node in sorted(statements, key=lambda node: -node.lineno):
        first = node.lineno - 1
        if isinstance(node, ast.FunctionDef):
            last = node.returns.lineno if node.returns else node.lineno
            lines[first:last] = [" " * node.col_offset + _signature(node)]
        elif isinstance(node, ast.AnnAssign) and node not in kept:
            lines[first] = re.sub(r": [^=]+ =", " =", lines[first], count=1)
    return "\n".join(lines)


def _signature(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):"


def as_one_class(kind: type[Any], method: str) -> Definition:
    """Return a dataclass with no base class, and only what one of its methods needs."""
    methods = [without_types(text) for _, text in _methods_for(kind, method)]
    used = _attributes_in("".join(methods))
    numbers = [
        f"{f.name}: {type(f.default).__name__} = {f.default!r}" for f in fields(kind) if f.init
    ]
    memory = [f"{f.name} = {f.default!r}" for f in fields(kind) if not f.init and f.name in used]
    blocks = [f'"""{inspect.getdoc(kind)}"""', "\n".join(numbers + memory), *methods]
    body = indent("\n\n".join(filter(None, blocks)), "    ")
    return Definition(kind.__module__, kind.__name__, f"@dataclass\nclass {kind.__name__}:\n{body}")


def as_functions(kind: type[Any], method: str) -> list[Definition]:
    """Return a method, and those that it calls, as functions: `self.H` becomes a variable H."""
    return [
        Definition(module, method, re.sub(r"self(, |\.)", "", text))
        for module, text in reversed([*_methods_for(kind, method)])
    ]


def _methods_for(kind: type[Any], method: str) -> Iterator[tuple[str, str]]:
    """Yield the module and the text of a method, and of each that it calls."""
    wanted = [method]
    for name in wanted:
        if inspect.isfunction(function := getattr(kind, name, None)):
            source, owner = source_of(function.__module__), function.__qualname__.split(".")[0]
            [home] = (node for node in ast.parse(source).body if defines(node) == owner)
            assert isinstance(home, ast.ClassDef)
            [text] = (dedent(text_of(node, source)) for node in home.body if defines(node) == name)
            wanted += [each for each in _attributes_in(text) if each not in wanted]
            yield function.__module__, text


def _attributes_in(code: str) -> list[str]:
    return [*dict.fromkeys(re.findall(r"self\.(\w+)", code))]


def with_gaps(code: str) -> str:
    """Return a function with `...` for everything that it works out."""
    nodes = (n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Assign | ast.Return))
    return replaced(code, [(node.value, "...") for node in nodes if node.value])
