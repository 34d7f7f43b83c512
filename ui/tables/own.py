"""The table lives in its visitor's session alone, and follows them from page to page."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from engine.errors import InputError
from engine.tables.encode import Encoded
from engine.tables.reader import Choices, Table, parse_table, read_grid

from ..settings import link

T = TypeVar("T")
IMPORTS = {"tables.encode": "encode"}
FIRST_LINES = 60  # that are offered as the header


@dataclass(frozen=True, eq=False)
class Upload:
    """One file, what the visitor has settled about it, and how reading it went."""

    data: bytes
    name: str
    choices: Choices = field(default_factory=Choices)
    sheets: Sequence[str] = ()
    sheet: str = ""
    top: pd.DataFrame | None = None  # its first lines, as they were written
    table: Table | None = None
    refusal: str = ""

    def read(self, choices: Choices) -> "Upload":
        upload = replace(self, choices=choices, table=None, refusal="")
        try:
            grid = read_grid(self.data, self.name, choices.sheet)
            top = grid.text[: 10 * FIRST_LINES].loc[lambda text: (text != "").any(axis=1)]
            upload = replace(
                upload, sheets=grid.sheets, sheet=grid.sheet, top=top[:FIRST_LINES].copy()
            )
            table = parse_table(grid, choices)
            if table.frame.shape[1] < 2:
                raise InputError("I found one column, and an input and a target take two.")
        except InputError as refusal:
            return replace(upload, refusal=str(refusal))
        return replace(upload, table=table)


@dataclass
class OwnTable:
    offered: Upload | None = None  # the latest, which may have been refused
    in_use: Upload | None = None  # the latest that could be read
    chosen: dict[str, Any] = field(default_factory=dict)  # what each page's column menus hold
    kept: dict[str, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def table(self) -> Table | None:
        return self.in_use.table if self.in_use else None

    def keep(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        """A cache of one entry a slot, which goes when the table or the visitor does."""
        if slot not in self.kept or self.kept[slot][0] != key:
            self.kept[slot] = (key, compute())
        value: T = self.kept[slot][1]
        return value

    def offer(self, data: bytes, name: str) -> None:
        """A new file starts with nothing settled. If it is refused, the old table stays."""
        self._take(Upload(data, name).read(Choices()))

    def choose(self, **changes: Any) -> None:
        if self.offered:
            self._take(self.offered.read(replace(self.offered.choices, **changes)))

    def _take(self, upload: Upload) -> None:
        self.offered = upload
        if upload.table:
            if not self.in_use or self.in_use.data is not upload.data:
                self.chosen = {}
            self.in_use, self.kept = upload, {}


def mine() -> OwnTable:
    own: OwnTable = st.session_state.setdefault("own table", OwnTable())
    return own


def encoded() -> Encoded:
    """Return the columns that `choose_columns` last chose on this page."""
    data: Encoded = _columns()[1]
    return data


def as_code() -> str:
    """Return the lines of a script that read the table into `data`. They need `IMPORTS`."""
    (*features, target), upload = _columns()[0], mine().in_use
    assert upload
    settled = {
        name: value for name, value in vars(upload.choices).items() if value not in (None, {})
    }
    options = "".join(f", {name}={value!r}" for name, value in settled.items())
    return (
        f"name = {upload.name!r}  # your table, saved beside this script\n"
        f'table = engine.read_table(open(name, "rb").read(), name{options})\n'
        f"data = encode(table, {features!r}, {target!r})"
    )


def _columns() -> tuple[Any, Any]:
    if (columns := mine().kept.get(f"{link.visit().page} columns")) is None:
        raise InputError("Upload or paste a table, and choose its columns, first.")
    return columns
