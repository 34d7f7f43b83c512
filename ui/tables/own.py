"""The table lives in its visitor's session alone, and follows them from page to page."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from engine.errors import InputError
from engine.tables.encode import Encoded
from engine.tables.reader import Table, parse_table

from ..settings import link

T = TypeVar("T")
IMPORTS = {"tables.encode": "encode"}


@dataclass
class OwnTable:
    file: tuple[bytes, str] | None = None  # the last one offered, which may have been refused
    table: Table | None = None  # the last one that could be read
    name: str = ""
    hints: dict[str, Any] = field(default_factory=dict)  # that it was read with
    refusal: str = ""
    chosen: dict[str, Any] = field(default_factory=dict)  # what each page's column menus hold
    kept: dict[str, tuple[Any, Any]] = field(default_factory=dict)

    def keep(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        """A cache of one entry a slot, which goes when the table or the visitor does."""
        if slot not in self.kept or self.kept[slot][0] != key:
            self.kept[slot] = (key, compute())
        value: T = self.kept[slot][1]
        return value

    def read(self, file: tuple[bytes, str], **hints: Any) -> None:
        """Take a new table. If it is refused, the old one stays."""
        self.file = file
        try:
            parsed = parse_table(*file, **hints)
            if parsed.frame.shape[1] < 2:
                raise InputError("I found one column, and an input and a target take two.")
        except InputError as refusal:
            self.refusal = str(refusal)
        else:
            self.table, self.name, self.hints = parsed, file[1], hints
            self.refusal, self.chosen, self.kept = "", {}, {}


def mine() -> OwnTable:
    own: OwnTable = st.session_state.setdefault("own table", OwnTable())
    return own


def encoded() -> Encoded:
    """Return the columns that `choose_columns` last chose on this page."""
    data: Encoded = mine().kept[f"{link.visit().page} columns"][1]
    return data


def as_code() -> str:
    """Return the lines of a script that read the table into `data`. They need `IMPORTS`."""
    own = mine()
    *features, target = own.kept[f"{link.visit().page} columns"][0]
    hints = "".join(f", {name}={value!r}" for name, value in own.hints.items() if value is not None)
    return (
        f"name = {own.name!r}  # your table, saved beside this script\n"
        f'table = engine.read_table(open(name, "rb").read(), name{hints})\n'
        f"data = encode(table, {features!r}, {target!r})"
    )
