"""Turn what is on a playground into a step of a lesson."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError
from engine.tables.small import read_small, write_small
from playgrounds.own_data import own_data
from playgrounds.settings import LESSON_TABLE
from stage import Options, Player
from stage.bare import control_names
from stage.settings import Flag, Number, Setting
from stage.showing import Showing

from ..answers.votes import Vote
from ..lessons import keys
from ..lessons.steps import MOST_CONTROLS, MOST_PANELS, OF_A_REVEAL, use_of_a_table
from .document import Document, Spot

_NOT_A_SLIDES = ("tab", "committed", LESSON_TABLE.name)


@dataclass(frozen=True)
class View:
    page: str
    showing: Showing
    panels: list[str]
    controls: list[str]

    @classmethod
    def on_stage(cls, page: str, showing: Showing) -> "View":
        """Take the enlarged panel, or else the open tab, or else the main picture."""
        options, panels = showing.options, []
        with suppress(InputError):  # there is nothing to show yet
            panels = [
                *Showing(showing.playground, options.but(projector=True), showing.things).subject()
            ]
        if enlarged := showing.panels.get(options.enlarged):
            panels = [enlarged]
        panels, known = panels[:MOST_PANELS], control_names(showing.playground)
        own = sorted(showing.own_controls(panels), key=lambda part: not isinstance(part, Player))
        controls = [*dict.fromkeys(part.name for part in own if part.name in known)]
        return cls(page, showing, [panel.name for panel in panels], controls[:MOST_CONTROLS])

    def as_a_step(self, document: Document) -> dict[str, Any]:
        """Return the keys of a step that shows it. None takes a key out."""
        if not self.panels:
            raise InputError("Choose one panel or two.")
        settings = _differences(self.showing.options, self.showing.playground.options())
        if table := self._table(document):
            del settings["data"]
        shown = {"page": self.page, "panels": [*self.panels], "controls": [*self.controls] or None}
        return shown | {"set": settings or None, "table": table, "whole_page": None}

    def put_in_place(self, document: Document, at: Spot) -> None:
        """Make it that step's picture. What belonged to another playground goes."""
        step, changes = document.step(at), self.as_a_step(document)
        if step.get("page") != self.page:
            changes |= dict.fromkeys([*OF_A_REVEAL, "shows"])
            answer = step.get("answer")
            if not (isinstance(answer, dict) and answer.get("kind") == Vote.kind):
                changes["answer"] = None
        document.write(step, changes)

    def as_a_reveal(self, document: Document, at: Spot) -> dict[str, Any]:
        """Return the keys that make it the state of that step after Reveal."""
        step, kind = document.step(at).unwrap(), self.showing.playground.options
        if step.get("page") != self.page or not self.panels:
            raise InputError("Reveal stays on its step’s playground, and needs one panel or two.")
        before = kind().having(kind.checked(self.page, keys.typed(step, "set", {}, "a table")))
        if "table" in step and (data := kind.settings().get("data")):
            before = before.having({data: "own"})
        if self.showing.options.values.get("data") == "own" and not self._has_its_table(
            document, step
        ):
            raise InputError("A step has one table. Take this view as a new step instead.")
        return {
            "then": _differences(self.showing.options, before) or None,
            "then_panels": _if_changed(self.panels, step.get("panels", self.panels)),
            "then_controls": _if_changed(self.controls, step.get("controls", [])),
        }

    def _csv(self) -> str:
        return write_small(
            own_data(self.showing.options, self.showing.things, use_of_a_table(self.page))
        )

    def _table(self, document: Document) -> str | None:
        own = self.showing.options.values.get("data") == "own"
        return document.attach_table(self._csv()) if own else None

    def _has_its_table(self, document: Document, step: Mapping[str, Any]) -> bool:
        written = document.lesson.get("tables", {}).get(step.get("table", ""))
        return bool(written) and self._csv() == write_small(
            read_small(str(written), classify=use_of_a_table(self.page).classify)
        )


def _if_changed(names: Sequence[str], before: object) -> list[str] | None:
    return None if [*names] == before else [*names]


def _differences(options: Options, before: Options) -> dict[str, Any]:
    changed = (s for s in options.own_settings() if options[s] != before[s])
    return {s.name: _in_toml(s, options[s]) for s in changed if s.name not in _NOT_A_SLIDES}


def _in_toml(setting: Setting[Any], value: Any) -> Any:
    typed = isinstance(setting, Number | Flag) and value is not None
    return value if typed else setting.write(value)
