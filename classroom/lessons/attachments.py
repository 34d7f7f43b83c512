"""The pictures and small tables that a lesson file carries at its end."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, field

from markupsafe import Markup

from engine.errors import InputError
from engine.tables.small import Examples, read_small
from playgrounds.own_data import bring, suits
from playgrounds.settings import TableUse
from stage import Panel, Text
from stage.bare import among
from stage.theme import CLASSES

from . import keys

# No SVG, which can hold scripts and addresses.
_KINDS = {"png": rb"\x89PNG\r\n\x1a\n", "jpeg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP"}


@dataclass
class Attachments:
    """Each is read when a step first asks for it, so that a mistake is named with that step."""

    pictures: keys.Table
    tables: keys.Table
    _addresses: dict[str, str] = field(default_factory=dict)
    _brought: dict[tuple[str, bool], tuple[str, Examples]] = field(default_factory=dict)

    @classmethod
    def of(cls, lesson: keys.Table) -> "Attachments":
        return cls(
            *(keys.typed(lesson, key, {}, f"a section [{key}]") for key in ("pictures", "tables"))
        )

    def picture(self, name: str, caption: str) -> Panel:
        if name not in self._addresses:
            self._addresses[name] = _as_an_address(name, _written(self.pictures, "picture", name))
        address, template = self._addresses[name], Markup('<img src="{0}" alt="{1}"><p>{1}</p>')

        def draw(*_: object) -> Text:
            return Text(template.format(address, caption), style="picture", stretches=True)

        return Panel("picture", caption, draw)

    def table(self, name: str, use: TableUse) -> tuple[str, Examples]:
        """Return the value of the setting `table`, and the table that it needs kept."""
        if (name, use.classify) not in self._brought:
            written = _written(self.tables, "table", name)
            with keys.inside(f"the table “{name[:40]}”"):
                self._brought[name, use.classify] = bring(
                    read_small(written, classify=use.classify)
                )
        brought = self._brought[name, use.classify]
        if use.inputs and not suits(brought[1], use):
            raise InputError(f"on this page, a table has {len(use.inputs) + 1} columns")
        if use.classify and not 2 <= len(brought[1].classes) <= len(CLASSES):
            raise InputError(f"the table’s last column must hold 2 to {len(CLASSES)} classes")
        return brought


def _written(section: keys.Table, kind: str, name: str) -> str:
    if not section:
        raise InputError(f"there is no {kind} “{name[:40]}”, as the file has no section [{kind}s]")
    among(section, kind, [name])
    return str(keys.typed(section, name, "", "text in quotation marks"))


def _as_an_address(name: str, written: str) -> str:
    try:
        data = b64decode("".join(written.split()), validate=True)
    except ValueError:
        data = b""
    for kind, start in _KINDS.items():
        if re.match(start, data, re.DOTALL):
            return f"data:image/{kind};base64,{b64encode(data).decode()}"
    raise InputError(f"the picture “{name[:40]}” is not a PNG, JPEG or WebP file in base64")
