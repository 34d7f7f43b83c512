"""Read a spoilt table or workbook, overrule the reader, and use what it gives on a page."""

from functools import cache
from io import BytesIO
from typing import Any, get_args
from zipfile import ZipFile, is_zipfile

from engine.tables.columns import Kind
from playgrounds.tables.own import OwnTable
from stage.options import query

from .cases import DATA, Case
from .channel import wild_link
from .oddities import BAIT, NUMBERS, TEXTS, mutated
from .screens import Screen

_CELLS = [
    *TEXTS,
    *["NA", "-", "-99", "1,5", "1.234,5", "(3)", "5%", "$4", "3 µs", "Total", "1:30", "99:99:99"],
    *["2024-02-30", "1/2/2024", "13.13.99", "0001-01-01", "9999-12-31", "2024-01-01T00:00+25:00"],
    *["1 Jan 2024", "12:00 PM", "PT9999999999999H", "#DIV/0!", "<fuzz>"],
]
_PIECES = [*"\n\r\t ,;|\"'.-+eE#0123456789:/", "sep=", "\ufeff", "\n\n", *_CELLS]
_PAGES = ["regression", "curve-fitting", "boundaries"]


def tables(case: Case) -> None:
    data, name = _made_up(case) if case.chance(0.4) else _spoilt_file(case)
    with case.giving((name, data)):
        own = OwnTable().with_file(data, name)
    for _ in range(case.choice([0, 0, 1, 2])):
        with case.giving((choice := _a_choice(case, own), name, data)):
            own = own.read_otherwise(**choice)
    case.refused += not own.table
    if own.table and case.chance(0.6):
        page = case.choice(_PAGES)
        link = wild_link(case, page, bare=False) if case.chance(0.5) else {"more": "true"}
        screen = Screen(case, page, query(link | {"data": "own"}), own).send(None)
        screen.send({"press": "predictions", "verb": ""}).fiddle(case.chance(0.3))


def _a_choice(case: Case, own: OwnTable) -> dict[str, Any]:
    names = [*own.table.kinds] if own.table else []
    choices = {
        "header": case.randrange(5),
        "missing": [word.encode(errors="replace").decode() for word in case.some(_CELLS, 3)],
        "kinds": {name: case.choice(get_args(Kind)) for name in case.some(names, 2)},
        "decimal": case.choice(".,"),
        "day_first": case.chance(0.5),
        "year_first": True,
        "sheet": case.choice([*(own.offered.sheets if own.offered else ()), ""]),
    }
    return dict(case.sample([*choices.items()], 1))


def _made_up(case: Case) -> tuple[bytes, str]:
    def column() -> list[str]:
        scale, words = case.choice([*[1] * 12, *NUMBERS[:13]]), case.choices(_CELLS, k=3)
        cells = case.choice(
            [
                *[[str(scale * case.uniform(-1, 1)) for _ in rows]] * 3,
                [str(scale * case.randrange(3)) for _ in rows],
                [f"{case.randint(1, 28)}/{case.randint(1, 12)}/2024" for _ in rows],
                case.choices(words, k=len(rows)),
            ]
        )
        for row in case.some(rows, case.choice([0, 2])):
            cells[row] = case.choice(_CELLS)
        return [case.choice(["x", "t", "id", "<fuzz>", BAIT, *words]), *cells]

    rows, separator = range(case.choice([1, 2, 3, 5, 12, 60])), case.choice(",,;\t |")
    lines = map(separator.join, zip(*(column() for _ in range(case.randint(2, 5))), strict=True))
    encoding = case.choice(["utf-8", "utf-8", "utf-16", "cp1252"])
    return "\n".join(lines).encode(encoding, errors="replace"), "a.csv"


def _spoilt_file(case: Case) -> tuple[bytes, str]:
    data, name = case.choice(_files(workbooks=case.chance(0.5)))
    if case.chance(0.03):
        name = case.choice(["a.csv", "a.xlsx", "a.xls", "a.ods", *case.some(TEXTS, 1)])
    if is_zipfile(BytesIO(data)) and case.chance(0.9):
        return _spoilt_inside(case, data), name
    if name.endswith(".xls"):  # its records are found by position, so none may move
        spoilt = bytearray(data)
        for at in case.some(range(len(data)), 12):
            spoilt[at] = case.choice([0, 1, 127, 255, case.randrange(256)])
        return bytes(spoilt), name
    return mutated(case, data, _PIECES), name


def _spoilt_inside(case: Case, data: bytes) -> bytes:
    """Mostly a value in the XML changes, so that it is still XML."""
    with ZipFile(BytesIO(data)) as old, ZipFile(result := BytesIO(), "w") as new:
        parts = {name: old.read(name) for name in old.namelist()}
        cells = [name for name in parts if "sheets/" in name or name == "content.xml"]
        name = case.choice(cells if case.chance(0.8) else [*parts])
        for _ in range(case.randint(1, 3)):
            mark = case.choice([b'"', b"v>"])  # which a value lies between
            pieces = parts[name].split(mark)
            if len(pieces) > 2 and case.chance(0.9):
                at = case.randrange(1, len(pieces) - 1, 2)
                other = pieces[case.randrange(1, len(pieces) - 1, 2)]
                odd = case.choice([*_CELLS, "XFD1048576", "999999999"]).encode(errors="replace")
                pieces[at] = case.choice(
                    [other, odd.replace(b"<", b"&lt;") + b"</" * (mark != b'"')]
                )
                parts[name] = mark.join(pieces)
            else:
                parts[name] = mutated(case, parts[name], _PIECES, 1)
        for name, content in parts.items():
            new.writestr(name, content)
    return result.getvalue()


@cache
def _files(*, workbooks: bool) -> list[tuple[bytes, str]]:
    files = sorted([*(DATA / "tables").iterdir(), *(DATA / "workbooks").iterdir()])
    return [
        (file.read_bytes()[: None if workbooks else 2000], file.name)
        for file in files
        if (file.suffix in (".xlsx", ".xls", ".ods")) == workbooks
    ]
