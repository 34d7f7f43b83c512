"""The visitor's own table, which follows them from page to page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import pyarrow

from engine.errors import InputError
from engine.tables.reader import Choices, Table, parse_table, read_grid
from stage import Thing

Columns = str | tuple[str, ...]  # one name, or any number
FIRST_LINES = 60  # that are offered as the header


@dataclass(frozen=True, eq=False)
class Upload:
    """One file, what the visitor has settled about it, and how reading it went."""

    packed: bytes  # its bytes are needed again only if the visitor overrules the reader
    size: int
    name: str
    choices: Choices = field(default_factory=Choices)
    sheets: Sequence[str] = ()
    sheet: str = ""
    top: pd.DataFrame | None = None  # its first lines, as they were written
    table: Table | None = None
    refusal: str = ""

    @classmethod
    def of(cls, data: bytes, name: str) -> "Upload":
        packed = pyarrow.compress(data, "zstd", asbytes=True)
        return cls(packed, len(data), name)._read(data, Choices())

    def read(self, choices: Choices) -> "Upload":
        return self._read(pyarrow.decompress(self.packed, self.size, "zstd", asbytes=True), choices)

    def _read(self, data: bytes, choices: Choices) -> "Upload":
        upload = replace(self, choices=choices, table=None, refusal="")
        try:
            grid = read_grid(data, self.name, choices.sheet)
            top = grid.text[: 10 * FIRST_LINES].loc[lambda text: (text != "").any(axis=1)]
            top = top[:FIRST_LINES].astype(object)  # a mere copy would keep all that it is cut from
            upload = replace(upload, sheets=grid.sheets, sheet=grid.sheet, top=top)
            table = parse_table(grid, choices)
            if table.frame.shape[1] < 2:
                raise InputError("I found one column, and an input and a target take two.")
        except InputError as refusal:
            return replace(upload, refusal=str(refusal))
        return replace(upload, table=table.packed())


@dataclass(frozen=True, eq=False)
class OwnTable(Thing):
    offered: Upload | None = None  # the latest, which may have been refused
    in_use: Upload | None = None  # the latest that could be read
    chosen: Mapping[str, Mapping[str, Columns]] = field(default_factory=dict)  # by page and menu
    pasted: str = ""
    turned_away: str = ""  # why the server could not take the latest file at all
    # Counts, for the keys of the uploader and of the box for pasting. A new key empties them.
    files: int = 0
    boxes: int = 0

    @property
    def table(self) -> Table | None:
        return self.in_use.table if self.in_use else None

    def in_words(self) -> list[str]:
        return ["your table"] if self.offered else []

    def with_file(self, data: bytes, name: str) -> "OwnTable":
        """A new file starts with nothing settled. If it is refused, the old table stays."""
        upload = Upload.of(data, name)
        return (self.removed() if upload.table else replace(self, files=self.files + 1))._with(
            upload
        )

    def removed(self) -> "OwnTable":
        return OwnTable(files=self.files + 1, boxes=self.boxes + 1)

    def with_paste(self, text: str) -> "OwnTable":
        upload = Upload.of(text.encode(errors="replace"), "Pasted table")
        return replace(self._with(upload), pasted=text)

    def read_otherwise(self, **changes: Any) -> "OwnTable":
        if not self.offered:
            return self
        return self._with(self.offered.read(replace(self.offered.choices, **changes)))

    def with_column(self, page: str, menu: str, columns: Columns) -> "OwnTable":
        here = {**self.chosen.get(page, {}), menu: columns}
        return replace(self, chosen={**self.chosen, page: here})

    def _with(self, upload: Upload) -> "OwnTable":
        if not upload.table:
            return replace(self, offered=upload, turned_away="")
        same_file = self.in_use is not None and self.in_use.packed is upload.packed
        chosen = self.chosen if same_file else {}
        return replace(self, offered=upload, in_use=upload, chosen=chosen, turned_away="")
