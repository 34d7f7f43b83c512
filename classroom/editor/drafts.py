"""Each browser's one draft, which is in the classes' database."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError
from engine.lazy import cached_property
from stage import cached

from ..lessons.format import Lesson, as_a_table, read_lesson
from ..lessons.keys import Table
from ..live.hall import HALL

DAYS = 400  # since its last change, so that it is still there for next year's course
MEGABYTES = 500  # for all drafts together


@dataclass(frozen=True, eq=False)
class Draft:
    lesson: Lesson  # in which a step with a mistake is a slide that names it
    version: str
    earlier: str  # the title of the draft that this one has replaced, if any

    @cached_property
    def table(self) -> Table:
        """Its file's keys and values, in today's format."""
        return as_a_table(self.lesson.source.decode())


def find(owner: str) -> Draft | None:
    """`owner` is a browser's name, which only that browser can give."""
    version = owner and HALL.has_a_store() and HALL.store().draft_version(owner)
    return _read(owner, version) if version else None


@cached
def _read(owner: str, version: str) -> Draft | None:
    if (row := HALL.store().draft(owner)) is None:
        return None
    return Draft(read_lesson(row.lesson, forgiving=True), row.version, row.earlier_title)


def change(owner: str, how: Callable[[str], str]) -> None:
    """`how` is given the latest text, or "" for none. Its result must be a lesson."""
    _write(owner, lambda row: {"lesson": how(row.lesson.decode() if row else ""), "edited": True})


def replace(owner: str, text: str) -> None:
    """The last draft that was edited can be brought back."""

    def changes(row: Any) -> dict[str, Any]:
        worth_keeping = row and (row.edited or not row.earlier)
        return {"lesson": text, "edited": False} | (_kept(row) if worth_keeping else {})

    _write(owner, changes)


def bring_back(owner: str) -> None:
    def changes(row: Any) -> dict[str, Any]:
        if not (row and row.earlier):
            raise InputError("There is no earlier lesson.")
        return {"lesson": row.earlier.decode(), "edited": True} | _kept(row)

    _write(owner, changes)


def delete(owner: str) -> None:
    HALL.store().delete_drafts(owner)


def _kept(row: Any) -> dict[str, Any]:
    return {"earlier": row.lesson, "earlier_title": read_lesson(row.lesson, forgiving=True).title}


def _write(owner: str, changes_to: Callable[[Any], dict[str, Any]]) -> None:
    if not owner:
        raise InputError("This browser is not known yet. Reload the page, and try again.")
    store = HALL.store()
    for _ in range(5):  # another tab may be writing too
        row = store.draft(owner)
        changes = changes_to(row)
        lesson = read_lesson(changes["lesson"].encode(errors="replace"), forgiving=True)
        changes |= {"lesson": lesson.source, "expires": time.time() + DAYS * 86400}
        if store.put_draft(owner, row, changes, room=MEGABYTES * 2**20):
            return
    raise InputError("Your lesson keeps changing in another tab, so that was not done.")
