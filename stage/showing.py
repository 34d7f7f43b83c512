"""What is on stage: a page's slots, one enlarged panel, or the panels that a bare link names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError

from .controls import Button, Control, Menu, Slider, Switch, Tabs, usual_control
from .layouts import alone
from .options import Options
from .panels import Layout, Panel, Playground
from .parts import Chart, Column, Part, Row, Spec
from .rendering import refusal
from .settings import Choice
from .things import Things
from .values import at_rest


class Reset(Part):
    """Returns to the link as it was opened, which the browser knows."""

    def spec(self, stage: object) -> Spec:
        return {"type": "Reset"}


@dataclass(frozen=True)
class Showing:
    playground: Playground[Any]
    options: Options
    things: Things
    bare: Mapping[str, str] | None = None  # on a bare stage, its link's parameters

    @property
    def panels(self) -> dict[str, Panel]:
        return {panel.name: panel for panel in self.playground.panels}

    def slots(self) -> dict[str, Part]:
        if panel := self.panels.get(self.options.enlarged):
            kept = {
                n: self._laid_out(self.playground.slots[n]) for n in self.playground.lasting_slots
            }
            return {n: part for n, part in kept.items() if part} | {
                "enlarged": self._alone([panel])
            }
        if self.bare is not None:
            return {"main": self._laid_out(lambda *_: self._bare()) or Column([])}
        tools = [Switch(Options.projector), Reset() if self.playground.panels else None]
        slots = {name: self._laid_out(layout) for name, layout in self.playground.slots.items()}
        slots |= self._with_tabs(slots) | {"tools": Row(tools, style="bar")}
        return {name: part for name, part in slots.items() if part}

    def dragged(self, slot: object) -> dict[str, Part]:
        """Return the slots that follow a drag in `slot`. The rest follow when the hand lets go."""
        names = ["tabs"] if slot == "tabs" else ["main", "enlarged", slot]
        if slot == "tabs" or self.options.projector or self.options.enlarged or self.bare:
            return {name: part for name, part in self.slots().items() if name in names}
        layouts = self.playground.slots.items()
        laid_out = {name: self._laid_out(layout) for name, layout in layouts if name in names}
        return {name: part for name, part in laid_out.items() if part}

    def controls(self) -> Iterator[Control | Button]:
        """Yield every control that applies now, wherever it is laid out."""
        layouts = [self._laid_out(layout) for layout in self.playground.slots.values()]
        layouts += self._tabs().values()
        for part in filter(None, layouts):
            yield from (each for each in part.walk() if isinstance(each, Control | Button))
        for panel in self.playground.panels:
            own = Column(self._controls_of(panel)).walk()
            yield from (each for each in own if isinstance(each, Control | Button))

    def charts(self) -> dict[str, Spec]:
        """Return the figures on stage by name, as they are drawn now."""
        charts: dict[str, Spec] = {}
        for part in Column([*self.slots().values()]).walk():
            with suppress(InputError):
                drawn = part.draw(self.options, self.things) if isinstance(part, Panel) else part
                charts |= {c.name: c.figure for c in drawn.walk() if isinstance(c, Chart)}
        return {name: at_rest(figure, self.options) for name, figure in charts.items()}

    def _laid_out(self, layout: Layout[Any]) -> Part | None:
        try:
            return layout(self.options, self.things)
        except Exception as error:
            return refusal(error)

    def _tabs(self) -> Mapping[str, Part]:
        try:
            return self.playground.tabs(self.options, self.things)
        except Exception:  # the main slot has met the same error, and says so
            return {}

    def _with_tabs(self, slots: Mapping[str, Part | None]) -> dict[str, Part | None]:
        """The tabs lie below. On a projector nothing scrolls, so one replaces the main slot."""
        if not (tabs := self._tabs()):
            return {}
        setting = self.options.settings()["tab"]
        assert isinstance(setting, Choice)
        titles, chosen = {name: setting.options[name] for name in tabs}, self.options[setting]
        if self.options.projector:
            menu = Menu(setting, labelled=False, among={"": "The main picture"} | titles)
            bar = Row([slots["bar"], menu], style="bar")
            if chosen not in tabs:
                return {"bar": bar}
            return {"bar": bar, "main": self._on_a_wall(tabs[chosen], slots)}
        if self.options.hides(setting.name):
            return {}
        body = tabs.get(chosen) or next(iter(tabs.values()))
        return {"tabs": Column([Tabs(setting, labelled=False, among=titles), body])}

    def _on_a_wall(self, tab: Part, slots: Mapping[str, Part | None]) -> Part:
        """The main slot's controls have gone with it, so the tab's panels bring their own."""
        panels = [part for part in tab.walk() if isinstance(part, Panel)]
        present = _names_in(Column([*panels, *(s for name, s in slots.items() if name != "main")]))
        controls = self._brought(panels, present)
        present |= _names_in(Column(controls))
        controls += [c for c in tab.walk() if isinstance(c, Control) and c.name not in present]
        return alone(panels, controls, beside=any(isinstance(c, Slider) for c in controls))

    def _bare(self) -> Part:
        assert self.bare is not None
        names = _names(self.bare.get("panels", ""))
        if unknown := [name for name in names if name not in self.panels]:
            raise InputError(
                f"There is no panel “{unknown[0]}”. Choose from {_listed(self.panels)}."
            )
        panels = [self.panels[name] for name in names] or self.playground.essentials(
            self.options, self.things
        )
        if "controls" not in self.bare:
            return self._alone([*panels])
        return alone(panels, [*map(self._control, _names(self.bare["controls"]))])

    def _alone(self, panels: list[Panel]) -> Part:
        brought = self._brought(panels, _names_in(Column(panels)))
        companions = [part for part in brought if isinstance(part, Panel)]
        return alone([*companions, *panels], [part for part in brought if part not in companions])

    def _brought(self, panels: list[Panel], present: set[str]) -> list[Part]:
        """Return what goes with these panels and is not yet present, each once."""
        brought = []
        for part in filter(None, (c for panel in panels for c in self._controls_of(panel))):
            if not _names_in(part) & present:
                brought.append(part)
                present = present | _names_in(part)
        return brought

    def _controls_of(self, panel: Panel) -> list[Part | None]:
        try:
            return [*panel.controls(self.options, self.things)]
        except Exception:  # the panel meets the same error, and says so
            return []

    def _control(self, name: str) -> Part | None:
        if name == "reset":
            return Reset()
        on_offer = {control.name: control for control in reversed([*self.controls()])}
        if control := on_offer.get(name):
            return control.sized(1)
        if setting := self.options.settings().get(name):
            return usual_control(setting)
        if name in self.playground.buttons:  # it does not apply just now
            return None
        known = [s.name for s in self.options.own_settings()] + [*self.playground.buttons, "reset"]
        raise InputError(f"There is no control “{name}”. Choose from {_listed(known)}.")


def _names_in(part: Part) -> set[str]:
    """A panel may have the same name as a control."""
    named = (each for each in part.walk() if isinstance(each, Control | Button | Panel))
    return {f"panel {each.name}" if isinstance(each, Panel) else each.name for each in named}


def _names(text: str) -> list[str]:
    return [*dict.fromkeys(name.strip()[:40] for name in text.split(",") if name.strip())][:30]


def _listed(names: Any) -> str:
    return ", ".join(names)
