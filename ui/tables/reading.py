"""Upload or paste a table, see how it was read, and overrule the reader."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from engine.tables.grid import MAX_MEGABYTES
from engine.tables.reader import Table
from playgrounds.tables.own import OwnTable, Upload
from stage.visitors import VISITORS, Visitor
from stage.words import count, table

from ..host import change, forget_widgets, visitor
from ..markdown import as_markdown
from ..uploads.queues import by_size
from ..uploads.widgets import Intake

_KINDS = {
    "number": "numbers",
    "date": "dates",
    "duration": "times, as 1:30",
    "category": "categories",
    "identifier": "text, as written",
}
_DECIMALS = {None: "Work it out", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_DATE_ORDERS = {  # day_first, year_first
    (None, None): "Work it out",
    (True, None): "Day first",
    (False, None): "Month first",
    (None, True): "Year first",
}
_TABLE = Intake[None](
    "table", by_size, lambda words: change(OwnTable, partial(replace, turned_away=words))
)


def table_panel(own: OwnTable) -> None:
    upload = own.offered
    title = (
        f"{upload.name}: see or change how it is read, or remove it"
        if upload
        else "Upload or paste a table"
    )
    with st.container(gap=None):  # above the panel, which may fill the screen
        _TABLE.place_for_news()
        refusal = own.turned_away or (upload and upload.refusal)
        if refusal and not _TABLE.is_waiting:
            kept = f" The last good reading, of {own.in_use.name}, is shown." if own.in_use else ""
            st.error(as_markdown(refusal + kept))
    with st.expander(as_markdown(title), expanded=not (upload and upload.table)):
        _ways_in(own)
        if upload and not _TABLE.is_waiting:
            _how_it_was_read(upload)
    if own.table and own.table.notes:
        notes = Markup().join(Markup("<li>{}</li>").format(note) for note in own.table.notes)
        st.html(Markup('<ul class="notes" tabindex="0">{}</ul>').format(notes))


def _how_it_was_read(upload: Upload) -> None:
    if upload.top is not None:
        choices, preview = st.columns([2, 3], gap="medium")
        with choices:
            _choices(upload)
        preview.html(_preview(upload.table) if upload.table else _as_written(upload.top))


def rows(frame: pd.DataFrame, total: int, above: list[list[str]] | None = None) -> Markup:
    """Return the first of `total` rows as HTML, each with its line in the file."""
    shown = frame.iloc[:, :30]
    body = [[str(line), *map(_cell, cells)] for line, *cells in shown.itertuples()]
    more = [["…", f"and {total - len(frame):,} more"]] if total > len(frame) else []
    return table(["line", *map(str, shown.columns)], [*(above or []), *body, *more])


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "missing"
    return (
        f"{value:.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")[:40]
    )


def _preview(read: Table) -> Markup:
    kinds = ["holds", *(_KINDS[kind].split(",")[0] for kind in [*read.kinds.values()][:30])]
    title = Markup("<p>{}, read as:</p>").format(count(len(read.frame), "row"))
    return title + rows(read.frame[:6], len(read.frame), [kinds])


def _as_written(top: pd.DataFrame) -> Markup:
    filled = top[:8].loc[:, (top[:8] != "").any()]
    return Markup("<p>Its first lines:</p>") + rows(
        filled.set_axis([""] * filled.shape[1], axis=1), len(filled)
    )


def _ways_in(own: OwnTable) -> None:
    """Their keys change if the visitor's things are lost, so they show nothing that is gone."""
    record = visitor()
    file, text = (
        f"own-file-{record.edition}-{own.files}",
        f"own-text-{record.edition}-{own.boxes}",
    )

    def read_file(data: bytes, name: str) -> None:
        _keep(record, lambda own: own.with_file(data, name))

    def pasted() -> None:
        # After a long outage the box reports its old text again, which must undo nothing.
        if (words := st.session_state[text]) and words != record.things[OwnTable].pasted:
            _TABLE.read(len(words), partial(_keep, record, lambda own: own.with_paste(words)))

    left, right = st.columns(2)
    left.file_uploader(
        "A CSV, TSV, text, .xlsx, .xls or .ods file",
        max_upload_size=MAX_MEGABYTES,
        key=file,
        on_change=_TABLE.on_change(file, read_file),
    )
    if own.offered and left.button("Remove my table", disabled=_TABLE.is_waiting):
        _remove()
    right.text_area("Or paste from a spreadsheet", height=90, key=text, on_change=pasted)


def _keep(record: Visitor, how: Callable[[OwnTable], OwnTable]) -> None:
    VISITORS.keep(record, how(record.things[OwnTable]))


def _remove() -> None:
    change(OwnTable, OwnTable.removed)
    forget_widgets("own-")
    VISITORS.tidy_thoroughly_soon()
    st.rerun()


def _read(**changes: Any) -> None:
    record = visitor()
    size = upload.size if (upload := record.things[OwnTable].offered) else 0
    _TABLE.read(size, partial(_keep, record, lambda own: own.read_otherwise(**changes)))


def _choices(upload: Upload) -> None:
    choices, read = upload.choices, upload.table
    assert upload.top is not None
    if len(upload.sheets) > 1:  # another sheet is another table, with nothing settled
        sheets = {name: name for name in upload.sheets}
        afresh = vars(type(choices)())
        _menu("Sheet", sheets, upload.sheet, lambda name: _read(**afresh | {"sheet": name}))

    found = f" ({f'line {read.header}' if read.header else 'none'})" if read else ""
    headers: dict[int | None, str] = {None: "Work it out" + found * (choices.header is None)}
    headers[0] = "There is none"
    for line, *cells in upload.top.itertuples():
        headers[line] = f"Line {line}: {', '.join(filter(None, cells))[:50]}"
    _menu("Header", headers, choices.header, lambda line: _read(header=line, kinds={}))

    if read:
        st.session_state["own-missing"] = read.missing
        st.multiselect(
            "Values that mean “missing”",
            read.missing,
            key="own-missing",
            accept_new_options=True,
            placeholder="Type one, such as -99",
            on_change=lambda: _read(missing=list(st.session_state["own-missing"])),
        )
    if names := [*(read.kinds if read else choices.kinds)]:
        with st.container(horizontal=True):
            name = st.selectbox("Column", names, key="own-column")
            kind = read.kinds[name] if read else choices.kinds[name]
            _menu("Holds", _KINDS, kind, lambda k: _read(kinds={**choices.kinds, name: k}))
    with st.container(horizontal=True):
        _menu("Decimal mark", _DECIMALS, choices.decimal, lambda mark: _read(decimal=mark))
        _menu(
            "Date order",
            _DATE_ORDERS,
            (choices.day_first, choices.year_first),
            lambda order: _read(day_first=order[0], year_first=order[1]),
        )


def _menu(label: str, options: Mapping[Any, str], value: Any, act: Callable[[Any], None]) -> None:
    """The upload holds the value, so the menu shows this file's, whatever it showed before."""
    key, meanings = f"own-{label}", {words: option for option, words in options.items()}
    st.session_state[key] = options[value]
    st.selectbox(
        label, list(meanings), key=key, on_change=lambda: act(meanings[st.session_state[key]])
    )
