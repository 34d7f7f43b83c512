"""Turn a template into the steps of a notebook that stands alone.

A template is a Python file in `templates/`. Its imports and conditions come first, then its steps:

    # %% if hidden and not large
    # The words of the step, in Markdown.

    alpha = 0.1  # whose value the page gives
    h = forward(...)  # whose source is taken from the engine, and put above its first use

An `if` on one of the conditions is settled too. In a lab, `# %% gaps` leaves out the working of the
engine's functions in that step, and `# gap:` at the end of a line leaves out that line's.
"""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from textwrap import fill

import numpy as np

from engine.optimizers import Optimizer

from .definitions import Definition, defines, find, names_used, source_of
from .excerpts import as_one_class, replaced, with_gaps, without_types

# What is not there to be read goes into a file beside the notebook, by the module that it is from.
APART = {"engine.regression.fits": "careful", f"{__package__}.checks": "checks"}
WIDTH = 96


@dataclass(frozen=True)
class Step:
    paragraphs: list[str]  # in Markdown
    code: str


@dataclass(frozen=True)
class Code:
    """A value that is given as an expression."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Functions:
    """They take the place of a function of the template."""

    definitions: Iterable[Definition]


@dataclass
class Program:
    """Collects definitions, each once, and each after those that it needs."""

    typed: bool = False  # whether they stay just as they are
    imports: set[str] = field(default_factory=set)
    apart: dict[str, list[Definition]] = field(default_factory=dict)  # by file
    _seen: set[Definition] = field(default_factory=set)

    def take(self, definition: Definition | None) -> list[str]:
        """Return the pieces of code that it adds."""
        if definition is None or definition in self._seen:
            return []
        self._seen.add(definition)
        file = next((f for start, f in APART.items() if definition.module.startswith(start)), None)
        if definition.is_import:
            self.imports.add(definition.text)
        elif file and not self.typed:
            self.apart.setdefault(file, []).append(definition)
        else:
            text = definition.text if self.typed else without_types(definition.text)
            needs = (find(definition.module, n) for n in names_used(text) if n != definition.name)
            return [*(piece for need in needs for piece in self.take(need)), text]
        return []

    def head(self) -> str:
        whole = sorted(line for line in self.imports if line.startswith("import "))
        parts: dict[str, list[str]] = {}
        for line in sorted(self.imports.difference(whole)):
            parts.setdefault(line.split()[1], []).append(line.split(maxsplit=3)[3])
        parts |= {file: [each.name for each in taken] for file, taken in self.apart.items()}
        return "\n".join([*whole, *(f"from {m} import {_listed(n)}" for m, n in parts.items())])


def _listed(items: list[str]) -> str:
    names = ", ".join(items)
    return names if len(names) < WIDTH - 20 else f"(\n{_wrapped(names)}\n)"


def joined(pieces: Iterable[str]) -> str:
    """Functions and classes get two blank lines around them, and constants stay together."""
    spaced = (f"\n\n{p}\n\n" if re.search("^(def|class) ", p, re.M) else p for p in pieces)
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(spaced)).strip()


def as_a_module(definitions: Iterable[Definition], about: str) -> str:
    program = Program(typed=True)
    pieces = [piece for definition in definitions for piece in program.take(definition)]
    return joined([f'"""{about}"""\n', program.head() + "\n", *pieces]) + "\n"


class Template:
    def __init__(self, name: str, given: Mapping[str, object], *, blank: bool = False) -> None:
        """`given` has True for each condition that holds, and a value for each setting."""
        self.module, self.blank = f"{__package__}.templates.{name}", blank
        self._true = {name for name, value in given.items() if value is True}
        self._values = {name: value for name, value in given.items() if type(value) is not bool}
        self.program = Program()
        head, *steps = re.split(r"^# %% ?", source_of(self.module), flags=re.M)
        self._conditions = {defines(node) for node in ast.parse(head).body}
        self._imported = {
            n.asname or n.name for n in ast.walk(ast.parse(head)) if type(n) is ast.alias
        }
        self._brought: dict[str, Definition | None] = {}  # by the given values
        self.steps = [step for text in steps if (step := self._step(text))]

    def _step(self, text: str) -> Step | None:
        heading, _, text = text.partition("\n")
        if heading.startswith("if ") and not self._holds(heading.removeprefix("if ")):
            return None
        words, _, code = text.partition("\n\n")
        code = self._filled(without_types(self._settled(code.strip())))
        code = re.sub(r"( = |return ).*(?=  # gap:)", r"\1..." if self.blank else r"\g<0>", code)
        pieces = []
        for name in names_used(code):
            pieces += self.program.take(self._meaning(name))
        if self.blank and heading == "gaps":
            pieces = [*map(with_gaps, pieces)]
        code = code.replace("  # gap:", "  #")
        paragraphs = re.sub(r"^# ?", "", words, flags=re.M).split("\n\n")
        return Step([" ".join(each.split()) for each in paragraphs], joined([*pieces, code]))

    def _holds(self, condition: str) -> bool:
        parts = (part.rpartition(" ") for part in condition.split(" and "))
        return all((name in self._true) != (word == "not") for word, _, name in parts)

    def _meaning(self, name: str) -> Definition | None:
        if name in self._brought:
            return self._brought[name]
        return find(self.module, name) if name in self._imported else None

    def _settled(self, code: str) -> str:
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.If) and ast.unparse(node.test).split()[-1] in self._conditions:
                lines = code.split("\n")
                turn = node.body[-1].end_lineno or 0  # where its `else` is, if it has one
                chosen = lines[node.lineno : turn]
                if not self._holds(ast.unparse(node.test)):
                    chosen = lines[turn + 1 : node.end_lineno]
                lines[node.lineno - 1 : node.end_lineno] = [s.removeprefix("    ") for s in chosen]
                return self._settled("\n".join(lines))
        return code

    def _filled(self, code: str) -> str:
        """A name takes its given value where it is first defined."""
        changes: list[tuple[ast.expr | ast.stmt, str]] = []
        for node in ast.parse(code).body:
            if (name := defines(node)) not in self._values:
                continue
            assert name
            value = self._values.pop(name)
            if isinstance(value, Functions):
                pieces = (piece for each in value.definitions for piece in self.program.take(each))
                changes.append((node, joined(pieces)))
            elif isinstance(node, ast.Assign):
                changes.append((node.value, self._written(value)))
        return replaced(code, changes)

    def _written(self, value: object) -> str:
        """Anything that a visitor wrote goes through `repr`, so it stays a string."""
        if isinstance(value, np.ndarray):
            return f"np.array({self._written(value.tolist())})"
        if isinstance(value, list | tuple):
            return _bracketed([*map(self._written, value)], "[]" if type(value) is list else "()")
        if inspect.isfunction(value):
            self._brought[value.__name__] = find(value.__module__, value.__name__)
            return value.__name__
        if isinstance(value, Optimizer):
            self._brought[type(value).__name__] = as_one_class(type(value), "direction")
        if isinstance(value, float) and not np.isfinite(value):
            return f"float('{value}')"
        return repr(value.item() if isinstance(value, np.generic) else value)


def _bracketed(items: list[str], brackets: str) -> str:
    line = ", ".join(items) + ("," if len(items) == 1 and brackets == "()" else "")
    if len(line) > WIDTH - 24 and brackets == "[]":
        numbers = all(item.isdigit() for item in items)
        line = f"\n{_wrapped(line)}\n" if numbers else "\n" + "".join(f"    {i},\n" for i in items)
    return brackets[0] + line + brackets[1]


def _wrapped(line: str) -> str:
    return fill(line, WIDTH, initial_indent="    ", subsequent_indent="    ")
