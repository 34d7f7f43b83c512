"""The lessons that a server offers: its folder's, the shipped two, and the visitor's own."""

import os
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from stage import Things, cached
from stage.things import Browser

from ..editor import drafts
from .format import MAX_MEGABYTES, SHIPPED, Lesson, read_lesson, shipped

SETTING = "CHALKBOARD_LESSONS"
OWN = "mine"
RESERVED = (*SHIPPED, OWN, "class")  # in links


@dataclass(frozen=True)
class Shelf:
    lessons: dict[str, Lesson]  # by name in links
    mistakes: list[str]  # one for each file that could not be read


def find(name: str, things: Things) -> Lesson:
    if name in SHIPPED:
        return shipped(name)
    if name == OWN:
        if draft := drafts.find(things[Browser].name):
            return draft.lesson
        raise InputError("This link is to your own lesson, and this browser has none.")
    if file := _files().get(name):
        return from_file(file)
    raise InputError(f"There is no lesson “{name[:40]}”.")


def shelf() -> Shelf:
    """Return those that everybody gets."""
    lessons, mistakes = {}, []
    if (folder := os.environ.get(SETTING)) and not Path(folder).is_dir():
        mistakes.append(f"{SETTING} does not name a folder.")
    for name, file in _files().items():
        try:
            lessons[name] = from_file(file)
        except InputError as mistake:
            mistakes.append(str(mistake))
    return Shelf(lessons | {name: shipped(name) for name in SHIPPED}, mistakes)


def from_file(file: Path) -> Lesson:
    """Its name in links is the file's. It is read again whenever it has changed."""
    try:
        if file.stem in RESERVED:
            raise InputError(f"Give it another name: links use {', '.join(RESERVED)} already.")
        about = file.stat()
        if isinstance(read := _read(file, about.st_mtime_ns, about.st_size), str):
            raise InputError(read)
    except OSError as error:
        raise InputError(f"{file.name}: {error.strerror}.") from None
    except InputError as mistake:
        raise InputError(f"{file.name}: {mistake}") from None
    return read


@cached
def _read(file: Path, changed: int, size: int) -> Lesson | str:
    """A mistake is remembered too, or a broken file would be read at every visit."""
    with file.open("rb") as opened:
        try:
            return read_lesson(opened.read(MAX_MEGABYTES * 2**20 + 1))
        except InputError as mistake:
            return str(mistake)


def _files() -> dict[str, Path]:
    folder = os.environ.get(SETTING)
    files = sorted(Path(folder).glob("*.[tT][oO][mM][lL]")) if folder else []
    return {file.stem: file for file in files if not file.name.startswith(".")}
