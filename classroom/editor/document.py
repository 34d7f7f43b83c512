"""Change a lesson's file, and leave the rest of it as it was written, comments and all."""

import re
from base64 import encodebytes
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import AoT, Comment, Item, Null, Table, Whitespace

from engine.errors import InputError
from playgrounds import PLAYGROUNDS

from ..answers.catalogue import ways_for
from ..lessons.format import FORMAT, as_a_table, read_toml

_NEW = {"format": FORMAT, "title": "My lesson", "chapter": []}


class Spot(NamedTuple):
    """Where a step is. Both count from 0."""

    chapter: int
    step: int


class Document:
    def __init__(self, text: str) -> None:
        """With no text it is a new lesson, which needs a step."""
        self.lesson: Any = tomlkit.parse(text.replace("\r\n", "\n"))
        if not (self.lesson.get("format") == FORMAT and _has_sections(self.lesson)):
            self.lesson = _as_a_file(as_a_table(text) if text else _NEW)
        self._used = self._attachments_in_use()
        # tomlkit counts the comments above a header as the end of the section before it.
        self._above = {
            id(later): (later, _cut_end(each)) for each, later in pairwise(self._sections())
        }

    def text(self) -> str:
        """A picture or a table goes with the last step that used it."""
        for section, name in self._used - self._attachments_in_use():
            self.lesson.get(section, {}).pop(name, None)
            if not self.lesson.get(section):
                self.lesson.pop(section, None)
        for section in self._sections():
            if isinstance(section, Table):
                _, comments = self._above.get(id(section), (None, ""))
                section.trivia.indent = f"\n{comments}"
        return re.sub(r"\n+\Z", "\n", tomlkit.dumps(self.lesson))

    @property
    def chapters(self) -> Any:
        return self.lesson["chapter"]

    def chapter(self, number: int) -> Any:
        if number >= len(self.chapters):
            raise InputError("That chapter has been removed in another tab.")
        return self.chapters[number]

    def step(self, at: Spot) -> Any:
        if at.step >= len(steps := self.chapter(at.chapter)["step"]):
            raise InputError("That step has been moved or removed in another tab.")
        return steps[at.step]

    def put(self, section: Any, inside: str, key: str, value: Any) -> None:
        """Set one key of a section, or of the table `inside` it. Another kind starts afresh."""
        if not inside:
            self.write(section, {key: value})
            return
        inner = section.unwrap().get(inside)
        inner = inner if isinstance(inner, dict) else {}
        if key != "kind":
            self.write(section, {inside: inner | {key: value}})
        elif value is None:
            self.write(section, {inside: None})
        else:
            self.write(section, {inside: {"hint": inner.get("hint"), "kind": value}})
            self._remove_idle_controls(section, value)

    def _remove_idle_controls(self, step: Any, kind: str) -> None:
        """A setting's control would be a mistake, if that kind of answer is not made of it."""
        page, controls = str(step.get("page")), step.unwrap().get("controls")
        way = ways_for(page).get(kind)
        if way and way.made_of is not None and isinstance(controls, list):
            settings = PLAYGROUNDS[page].options.own_settings()
            idle = [setting.name for setting in settings if setting not in way.made_of]
            self.write(step, {"controls": [name for name in controls if name not in idle] or None})

    @staticmethod
    def step_as_text(step: Mapping[str, Any]) -> str:
        return str(tomlkit.dumps(_filled(tomlkit.document(), step)))

    def rewrite_step(self, at: Spot, text: str) -> None:
        step, after = self.step(at), read_toml(text)
        before = step.unwrap()
        self.write(
            step, {k: after.get(k) for k in {**before, **after} if after.get(k) != before.get(k)}
        )

    def write(self, section: Any, changes: Mapping[str, Any]) -> None:
        """None takes a key out."""
        for key, value in changes.items():
            if value is None:
                section.pop(key, None)
            else:
                section[key] = _item(value)

    def add_step(self, step: Mapping[str, Any], after: Spot | None = None) -> Spot:
        """With no `after`, it goes last."""
        if not self.chapters:
            return self.add_chapter("First chapter", step)
        after = after or Spot(len(self.chapters) - 1, len(self.chapters[-1]["step"]) - 1)
        self.step(after)
        self.chapters[after.chapter]["step"].insert(after.step + 1, _filled(tomlkit.table(), step))
        return Spot(after.chapter, after.step + 1)

    def add_chapter(self, title: str, step: Mapping[str, Any]) -> Spot:
        """Its name, which is in links, stays the same wherever it is moved."""
        taken = {str(each.get("name", n)) for n, each in enumerate(self.chapters, 1)}
        name = next(f"part-{n}" for n in range(1, len(taken) + 2) if f"part-{n}" not in taken)
        chapter = {"name": name, "title": title, "step": [step]}
        self.chapters.append(_as_a_chapter(chapter))
        return Spot(len(self.chapters) - 1, 0)

    def remove_step(self, at: Spot) -> Spot:
        """Return the step to show instead. A chapter goes with its last step."""
        self.step(at)
        steps = self.chapters[at.chapter]["step"]
        if len(steps) > 1:
            del steps[at.step]
            return Spot(at.chapter, min(at.step, len(steps) - 1))
        return self.remove_chapter(at.chapter)

    def remove_chapter(self, number: int) -> Spot:
        if len(self.chapters) == 1:
            raise InputError("A lesson needs one step at least.")
        self.chapter(number)
        self._name_the_chapters()
        del self.chapters[number]
        return Spot(max(number - 1, 0), 0)

    def move_step(self, at: Spot, by: int) -> Spot:
        """Move it one earlier or later. Past its chapter's end, it goes into the next chapter."""
        step, steps = self.step(at), self.chapters[at.chapter]["step"]
        if 0 <= at.step + by < len(steps):
            steps.insert(at.step + by, steps.pop(at.step))
            return Spot(at.chapter, at.step + by)
        if not 0 <= (chapter := at.chapter + by) < len(self.chapters):
            return at
        others, emptied = self.chapters[chapter]["step"], len(steps) == 1
        others.insert(place := len(others) if by < 0 else 0, step)
        self.remove_step(at)
        return Spot(min(chapter, at.chapter) if emptied else chapter, place)

    def move_chapter(self, number: int, by: int) -> Spot:
        self.chapter(number)
        self._name_the_chapters()
        place = min(max(number + by, 0), len(self.chapters) - 1)
        self.chapters.insert(place, self.chapters.pop(number))
        return Spot(place, 0)

    def attach_picture(self, data: bytes) -> str:
        """Return its name."""
        return self._attach("picture", encodebytes(data).decode().strip())

    def attach_table(self, csv: str) -> str:
        return self._attach("table", csv.strip())

    def _attach(self, kind: str, text: str) -> str:
        name = f"{kind}-{sha256(text.encode(errors='replace')).hexdigest()[:8]}"
        self.write(self.lesson.setdefault(f"{kind}s", tomlkit.table()), {name: text})
        self._used.add((f"{kind}s", name))
        return name

    def _name_the_chapters(self) -> None:
        """One with no name goes by its number, which is about to change."""
        for number, chapter in enumerate(self.chapters, 1):
            if not chapter.get("name"):
                self.write(chapter, {"name": str(number)})

    def _attachments_in_use(self) -> set[tuple[str, str]]:
        steps = [step for chapter in self.chapters for step in chapter["step"]]
        return {
            (f"{k}s", str(step[k])) for step in steps for k in ("picture", "table") if k in step
        }

    def _sections(self) -> Iterator[Any]:
        """Yield what lies between headers, in the file's order."""
        yield self.lesson
        for key, value in self.lesson.items():
            if key == "chapter":
                yield from (each for chapter in value for each in [chapter, *chapter["step"]])
            elif isinstance(value, Table):
                yield value


def without_notes(text: str) -> str:
    """Return the lesson with none of its teacher's notes, and none of the file's comments."""
    lesson = as_a_table(text)
    for chapter in lesson["chapter"]:
        chapter["step"] = [step | {"note": None} for step in chapter["step"]]
    return str(tomlkit.dumps(_as_a_file(lesson)))


def settings_as_text(settings: Any) -> str:
    """Return a table such as `set` without its braces."""
    return _item(settings).as_string()[1:-1].strip() if isinstance(settings, Mapping) else ""


def settings_from_text(text: str) -> Any:
    try:
        return read_toml(f"set = {{{text.strip().strip('{},')}}}")["set"]
    except InputError:
        raise InputError("Write settings like this: M = 9, data = 'bishop'.") from None


def _has_sections(lesson: Any) -> bool:
    """Whether its chapters and steps are under headers, and not inside brackets."""
    chapters = lesson.get("chapter")
    return isinstance(chapters, AoT) and all(isinstance(c.get("step"), AoT) for c in chapters)


def _as_a_file(lesson: Mapping[str, Any]) -> Any:
    file = _filled(
        tomlkit.document(), {key: lesson.get(key) for key in ("format", "title", "about")}
    )
    file["chapter"] = AoT([*map(_as_a_chapter, lesson["chapter"])])
    for key in filter(lesson.get, ["pictures", "tables"]):
        file[key] = _filled(tomlkit.table(), lesson[key])
    return file


def _as_a_chapter(chapter: Mapping[str, Any]) -> Any:
    section = _filled(tomlkit.table(), {**chapter, "step": None})
    section["step"] = AoT([_filled(tomlkit.table(), step) for step in chapter["step"]])
    return section


def _filled(section: Any, values: Mapping[str, Any]) -> Any:
    section.update({key: _item(value) for key, value in values.items() if value is not None})
    return section


def _cut_end(section: Any) -> str:
    """Take the blank lines and the comments off a section's end, and return the comments."""
    body = section.value.body if isinstance(section, Table) else section.body
    comments = ""
    for number in reversed(range(len(body))):
        key, item = body[number]
        if isinstance(item, Whitespace | Comment):
            body[number] = (key, Null())
            comments = (item.as_string() if isinstance(item, Comment) else "") + comments
        elif not isinstance(item, AoT | Table | Null):
            break
    return comments


def _item(value: Any) -> Item:
    """Text goes in single quotes, where a backslash is just a backslash."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str) and not re.search(r"[\0-\b\v-\x1f\x7f]|'''", value):
        lines = "\n" + value.removesuffix("\n") + "\n" if "\n" in value else value
        quotes = "'''" if re.search("['\n]", value) else "'"
        return tomlkit.value(quotes + lines + quotes)
    item: Item = tomlkit.item(value)
    return item
