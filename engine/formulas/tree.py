"""A parsed formula."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Number:
    value: float
    symbol: str = ""  # π or e


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Call:
    """A function or an operator, by its name in `functions`, applied to its arguments."""

    name: str
    arguments: tuple["Node", ...]


Node: TypeAlias = Number | Variable | Call


def is_constant(node: Node) -> bool:
    return all(map(is_constant, node.arguments)) if isinstance(node, Call) else type(node) is Number
