"""The visitor's own table, which follows them from page to page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from engine.errors import InputError
from engine.tables.reader import Choices, Table, parse_table, read_grid
from stage import Thing

Columns = str | tuple[str, ...]  # one name, or any number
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


@dataclass(frozen=True, eq=False)
class OwnTable(Thing):
    offered: Upload | None = None  # the latest, which may have been refused
    in_use: Upload | None = None  # the latest that could be read
    chosen: Mapping[str, Mapping[str, Columns]] = field(default_factory=dict)  # by page and menu
    pasted: str = ""

    @property
    def table(self) -> Table | None:
        return self.in_use.table if self.in_use else None

    def in_words(self) -> list[str]:
        return ["your table"] if self.in_use else []

    def with_file(self, data: bytes, name: str) -> "OwnTable":
        """A new file starts with nothing settled. If it is refused, the old table stays."""
        return self._with(Upload(data, name).read(Choices()))

    def with_paste(self, text: str) -> "OwnTable":
        """After a long outage the box reports its old text again, which must undo nothing."""
        if text == self.pasted:
            return self
        return replace(self.with_file(text.encode(errors="replace"), "Pasted table"), pasted=text)

    def read_otherwise(self, **changes: Any) -> "OwnTable":
        if not self.offered:
            return self
        return self._with(self.offered.read(replace(self.offered.choices, **changes)))

    def with_column(self, page: str, menu: str, columns: Columns) -> "OwnTable":
        here = {**self.chosen.get(page, {}), menu: columns}
        return replace(self, chosen={**self.chosen, page: here})

    def _with(self, upload: Upload) -> "OwnTable":
        if not upload.table:
            return replace(self, offered=upload)
        same_file = self.in_use is not None and self.in_use.data is upload.data
        return OwnTable(upload, upload, self.chosen if same_file else {}, self.pasted)
