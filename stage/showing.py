"""What is on stage: a page's slots, one enlarged panel, or the panels that a bare link names."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from engine.errors import InputError

from .bare import named_in_the_link
from .controls import Button, Control, Go, Menu, Player, Reset, Slider, Switch, Tabs
from .layouts import alone
from .news import News
from .options import Options
from .panels import Panel, Playground
from .parts import Chart, Column, Part, Row, Spec
from .rendering import refusal
from .settings import Choice
from .things import Things
from .values import at_rest

Slots = dict[str, Part]


@dataclass(frozen=True)
class Showing:
    playground: Playground[Any]
    options: Options
    things: Things
    bare: Mapping[str, str] | None = None  # on a bare stage, its link's parameters

    @property
    def panels(self) -> dict[str, Panel]:
        return {panel.name: panel for panel in self.playground.panels}

    @property
    def news(self) -> News | None:
        """What has it drawn again, without the visitor's doing anything."""
        return None

    @property
    def sameness(self) -> Hashable:
        """Unless this is None, whoever has the same sees the same, so it is drawn only once."""
        return None

    @property
    def is_stored(self) -> bool:
        """Whether the visitor's things that it shows would come back after a restart."""
        return False

    def opened(self, link: Mapping[str, str]) -> Options:
        return self.options.from_link(link)

    def link(self) -> dict[str, str]:
        return self.options.link()

    def settled(self) -> Options | Go:
        settled: Options | Go = self.playground.settle(self.options, self.things)
        return settled

    def enlarges(self, parts: Sequence[Part]) -> bool:
        """Whether the panels among these parts offer to take the whole screen."""
        return self.bare is None or sum(isinstance(part, Panel) for part in parts) > 1

    def slots(self) -> Slots:
        if panel := self.panels.get(self.options.enlarged):
            return {"enlarged": self.alone([panel])}
        if self.bare is not None:
            return {"main": or_refusal(lambda: named_in_the_link(self)) or Column([])}
        tools = [Switch(Options.projector), Reset() if self.playground.playable else None]
        slots = self._laid_out([*self.playground.slots])
        return slots | self._with_tabs(slots) | {"tools": Row(tools, style="bar")}

    def dragged(self, slot: object) -> Slots:
        """Return the slots that follow a drag in `slot`. The rest follow when the hand lets go."""
        names = ["tabs"] if slot == "tabs" else ["main", "enlarged", slot]
        if slot == "tabs" or self.options.projector or self.options.enlarged or self.bare:
            return {name: part for name, part in self.slots().items() if name in names}
        return self._laid_out([name for name in self.playground.slots if name in names])

    def controls(self) -> Iterator[Control | Button]:
        """Yield every control that applies now, wherever it is laid out."""
        names, everything = [*self.playground.slots], self.options.but(more="true")
        layouts = [*self._laid_out(names).values(), *self._tabs().values()]
        if not self.options.expanded:
            layouts += replace(self, options=everything)._laid_out(names).values()
        layouts += (part for panel in self.playground.panels for part in self._controls_of(panel))
        with suppress(InputError):
            for panel in self.playground.panels:
                layouts += filter(None, panel.buttons(self.options, self.things))
        return (part for part in Column(layouts).walk() if isinstance(part, Control | Button))

    def charts(self) -> dict[str, Spec]:
        """Return the figures on stage by name, as they are drawn now."""
        charts: dict[str, Spec] = {}
        for part in Column([*self.slots().values()]).walk():
            with suppress(InputError):
                drawn = part.draw(self.options, self.things) if isinstance(part, Panel) else part
                charts |= {c.name: c.figure for c in drawn.walk() if isinstance(c, Chart)}
        return {name: at_rest(figure, self.options) for name, figure in charts.items()}

    def subject(self) -> Sequence[Panel]:
        """Return the panels that an embed of this page should have."""
        tab = (
            self._tabs().get(self.options.values.get("tab", "")) if self.options.projector else None
        )
        if tab:
            return [part for part in tab.walk() if isinstance(part, Panel)]
        return self.playground.essentials(self.options, self.things)

    def tab_with(self, panels: Sequence[Panel]) -> str:
        """Return the tab that has those of the panels which are nowhere else on the page."""
        laid_out = self._laid_out([*self.playground.slots]).values()
        missing = _names_in(*panels) - _names_in(*laid_out)
        return next((name for name, tab in self._tabs().items() if missing & _names_in(tab)), "")

    def own_controls(self, panels: Sequence[Panel]) -> list[Control | Button]:
        brought = Column(self._brought(panels, set()))
        return [part for part in brought.walk() if isinstance(part, Control | Button)]

    def players(self, panels: Sequence[Panel]) -> list[Player]:
        return [part for part in self.own_controls(panels) if isinstance(part, Player)]

    def alone(self, panels: Sequence[Panel]) -> Part:
        """Lay out these panels with what goes with them."""
        brought = self._brought(panels, _names_in(*panels))
        companions = [part for part in brought if isinstance(part, Panel)]
        return alone([*companions, *panels], [part for part in brought if part not in companions])

    def _laid_out(self, names: Sequence[str]) -> Slots:
        def lay_out(name: str) -> Part | None:
            return or_refusal(lambda: self.playground.slots[name](self.options, self.things))

        return {name: part for name in names if (part := lay_out(name))}

    def _tabs(self) -> Mapping[str, Part]:
        try:
            return self.playground.tabs(self.options, self.things)
        except Exception:  # the main slot has met the same error, and says so
            return {}

    def _with_tabs(self, slots: Slots) -> Slots:
        """The tabs lie below. On a projector nothing scrolls, so one replaces the main slot."""
        if not (tabs := self._tabs()):  # the bar keeps its shape, and so the focus
            wraps = self.options.projector and "bar" in slots
            return {"bar": Row([slots["bar"]], style="bar")} if wraps else {}
        setting = self.options.settings()["tab"]
        assert isinstance(setting, Choice)
        titles, chosen = {name: setting.options[name] for name in tabs}, self.options[setting]
        if self.options.projector:
            menu = Menu(setting, labelled=False, among={"": "The main picture"} | titles)
            main = self._on_a_wall(tabs[chosen], slots) if chosen in tabs else slots["main"]
            return {"bar": Row([slots["bar"], menu], style="bar"), "main": main}
        if self.options.hides(setting.name):
            return {}
        body = tabs.get(chosen) or (next(iter(tabs.values())) if self.options.expanded else None)
        return {"tabs": Column([Tabs(setting, labelled=False, among=titles, shut=not body), body])}

    def _on_a_wall(self, tab: Part, slots: Slots) -> Part:
        """The main slot's controls have gone with it, so the tab's panels bring their own."""
        panels = [part for part in tab.walk() if isinstance(part, Panel)]
        others = [part for name, part in slots.items() if name != "main"]
        present = _names_in(*panels, *others)
        controls = self._brought(panels, present)
        present |= _names_in(*controls)
        controls += [c for c in tab.walk() if isinstance(c, Control) and c.name not in present]
        if any(isinstance(control, Slider) for control in controls):
            return alone(panels, controls, beside=True)
        narrow = any(part.fills for part in others)  # another slot has a picture beside it
        return alone(panels, controls, beside=False if narrow else None)

    def _brought(self, panels: Sequence[Panel], present: set[str]) -> list[Part]:
        """Return what goes with these panels and is not yet present, each once."""
        brought = []
        for part in (part for panel in panels for part in self._controls_of(panel)):
            if not _names_in(part) & present:
                brought.append(part)
                present = present | _names_in(part)
        return brought

    def _controls_of(self, panel: Panel) -> list[Part]:
        try:
            return [*filter(None, panel.controls(self.options, self.things))]
        except Exception:  # the panel meets the same error, and says so
            return []


def or_refusal(lay_out: Callable[[], Part | None]) -> Part | None:
    try:
        return lay_out()
    except Exception as error:
        return refusal(error)


def _names_in(*parts: Part) -> set[str]:
    """A panel may have the same name as a control."""
    named = (each for each in Column(parts).walk() if isinstance(each, Control | Button | Panel))
    return {f"panel {each.name}" if isinstance(each, Panel) else each.name for each in named}
