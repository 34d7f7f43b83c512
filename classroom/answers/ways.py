"""What every way to answer has, and what is made of the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.errors import InputError
from engine.lazy import cached_property
from playgrounds.own_data import is_an_upload
from stage import Chart, Column, Options, Panel, Part, Things, cached
from stage.figures.base import Trace, line
from stage.options import parameters, query
from stage.settings import Playhead, Setting


class Mark(NamedTuple):
    """What the server makes of an answer."""

    score: float  # lower is better, and infinite if it missed the goal
    words: str  # for its student, after Reveal
    good: bool = True  # whether somebody who studies alone can do without the hint
    early_words: str = ""  # for them before Reveal, if `words` would give too much away
    detail: Any = None  # whatever the way needs to draw it


@dataclass(frozen=True, eq=False)
class Way:
    """An answer is a short text. As it stands here, that is the settings which a student chose."""

    options: Options  # of the question
    controls: tuple[str, ...]
    hint: Markup = field(default_factory=Markup)

    kind: ClassVar[str]
    panel: ClassVar[str] = ""  # on which it is given
    made_of: ClassVar[Sequence[Setting[Any]] | None] = None  # if not the step's controls
    measure: ClassVar[str]  # what a score is
    ranked: ClassVar[bool] = True  # whether a low score is the student's own doing
    drawn: ClassVar[bool] = False  # whether it is freehand, and so could be anything
    foregone: ClassVar[str] = ""  # the answer, where there is only one to give
    sending: ClassVar[str] = ""  # a label for the button, in place of Send or Check

    @cached_property
    def chosen(self) -> list[Setting[Any]]:
        """The settings that make up an answer."""
        return self._controlled() if self.made_of is None else [*self.made_of]

    def _controlled(self) -> list[Setting[Any]]:
        named = (self.options.settings().get(name) for name in self.controls)
        return [setting for setting in named if setting and not isinstance(setting, Playhead)]

    @staticmethod
    def check(options: Options) -> None:
        """Refuse a question or an answer that no student's phone could show."""
        if is_an_upload(options) or options.values.get("data") == "painted":
            raise InputError("students do not have your own points, so choose other data")

    def check_the_step(self, panels: Sequence[str], answer: Options) -> None:
        """Refuse one whose question's panels or answer's options do not suit this way."""
        self.check(answer)
        if self.panel and self.panel not in panels:
            raise InputError(f"for this answer, its panels must include {self.panel}")
        if idle := [setting for setting in self._controlled() if setting not in self.chosen]:
            raise InputError(
                f"the control {idle[0].name} has no part in this answer, so take it out"
            )

    def within(self, options: Options) -> Options:
        """Undo any other change, so that what a student sees is what is scored."""
        playheads = (s for s in options.own_settings() if isinstance(s, Playhead))
        return self.options.having({s: options[s] for s in [*self.chosen, *playheads]})

    def asked(self, panels: list[Panel], mine: "Answer | None") -> list[Panel]:
        """Return the question's panels, given those that its step names."""
        return panels

    def prompt(self, seat: int) -> str:
        return ""

    def taken(self, options: Options, things: Things) -> str:
        """Return the try on stage as an answer, or "" if there is none yet."""
        return query({setting.name: setting.write(options[setting]) for setting in self.chosen})

    def has_ink(self, things: Things) -> bool:
        """Whether its panel shows anything of the visitor's own, besides the options."""
        return False

    def options_of(self, text: str) -> Options:
        given = parameters(text)
        return self.options.having({s: s.read(given[s.name]) for s in self.chosen if text})

    def restore(self, text: str, things: Things) -> None:
        """Put back whatever of an answer is not a setting."""

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        """`luck` seeds what no student may work out. Raises `InputError` if it is no answer."""
        raise NotImplementedError

    def show(self, score: float) -> str:
        raise NotImplementedError

    def revealed(self, panels: list[Panel], results: "Results") -> list[Panel]:
        """Return the answer's panels, given those that its step names."""
        return panels

    def summary(self, results: "Results", options: Options) -> str:
        """Say what the answers come to, under those options. There is one at least."""
        raise NotImplementedError

    def thumbnail(self, mark: Mark) -> str:
        """Return a small picture of a freehand answer."""
        raise NotImplementedError


@dataclass(frozen=True)
class Answer:
    way: Way
    text: str
    seat: int = 1  # students are numbered as they join
    luck: int = 0
    hidden: bool = False  # by the teacher

    @property
    def mark(self) -> Mark:
        return _marked(self.way, self.text, self.seat, self.luck)


@cached
def _marked(way: Way, text: str, seat: int, luck: int) -> Mark:
    return way.mark(text, seat, luck)


@dataclass(frozen=True, eq=False)
class Results:
    """The answers to one question that may be shown, in the order of their seats."""

    way: Way
    answers: Sequence[Answer] = ()
    first: "Results | None" = None  # those of the first asking, if this is a later one
    alone: bool = False  # whether there is no class

    def __len__(self) -> int:
        return len(self.answers)

    @cached_property
    def marks(self) -> list[Mark]:
        return [answer.mark for answer in self.answers]

    @cached_property
    def scores(self) -> list[float]:
        """From the best to the worst."""
        return sorted(mark.score for mark in self.marks)

    @property
    def middle(self) -> float:
        return self.scores[(len(self) - 1) // 2]


def check_whole(name: str, value: object, least: int, most: int) -> None:
    """Refuse a number of the table `answer`, unless it has been left out."""
    if value is not None and (type(value) is not int or not least <= value <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most}")


def named(panels: list[Panel], name: str) -> Panel:
    """Return the panel of that name, or else the first."""
    return next((panel for panel in panels if panel.name == name), panels[0])


def crowd(x: Array, y: Array, color: str, name: str) -> list[Trace]:
    """Draw a faint line for each row of y. Lines of one trace do not darken where they cross, so
    there are several, and where most of the class is shows.
    """
    opacity, gap = min(0.6, max(0.13, 1.5 / len(y) ** 0.5)), np.full((len(y), 1), np.nan)
    across, up = np.hstack([np.broadcast_to(x, y.shape), gap]), np.hstack([y, gap])
    return [
        line(across[i : i + 20].ravel(), up[i : i + 20].ravel(), color, name, width=1.7)
        | {"opacity": opacity, "showlegend": not i}
        for i in range(0, len(y), 20)
    ]


def redrawn(panel: Panel, change: Callable[[list[Trace], Any], list[Trace]]) -> Panel:
    """Return the panel with each chart's traces changed. `change` is given the options too."""

    def changed(part: Part | None, options: Options) -> Any:
        if isinstance(part, Chart):
            return replace(
                part, figure=part.figure | {"data": change(part.figure["data"], options)}
            )
        if isinstance(part, Column):
            return replace(part, parts=[changed(each, options) for each in part.parts])
        return part

    return replace(
        panel, draw=lambda options, things: changed(panel.draw(options, things), options)
    )


def overlaid(
    panels: list[Panel], name: str, traces: Callable[[Any], Sequence[Trace]]
) -> list[Panel]:
    """Give the panel of that name more traces, under its own. They depend on its options."""
    return [
        redrawn(panel, lambda own, options: [*traces(options), *own])
        if panel.name == name
        else panel
        for panel in panels
    ]
