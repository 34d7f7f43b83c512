"""The screen that asks for a class's code, and says why one did not open."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Entry, Go, Options, Playground, Text, Things
from stage.news import News
from stage.showing import Showing, Slots

from .codes import CODE_LENGTH, tidied

TITLES = {"join": "Join a class", "present": "Present a class"}


@dataclass(frozen=True)
class Door(Showing):
    _: KW_ONLY
    page: str
    refusal: str = ""
    waiting_for: News | None = None  # which may let them in

    @classmethod
    def of(
        cls,
        page: str,
        link: Mapping[str, str],
        things: Things,
        refusal: str = "",
        waiting_for: News | None = None,
    ) -> "Door":
        stage = (Playground(Options), Options(), things, link)
        return cls(*stage, page=page, refusal=refusal, waiting_for=waiting_for)

    @property
    def news(self) -> News | None:
        return self.waiting_for

    def link(self) -> dict[str, str]:
        return {name: text[:40] for name, text in (self.bare or {}).items() if name in _KEPT}

    def controls(self) -> Iterator[Button]:
        yield Entry("code", f"The {CODE_LENGTH} letters on the wall", "Join", self._enter)

    def slots(self) -> Slots:
        title = Text(Markup("<h1>{}</h1>").format(TITLES[self.page]))
        alert = Markup('<span role="alert">{}</span>').format(self.refusal)
        refusal = Text(alert, style="sentence refusal") if self.refusal else None
        return {"main": Column([title, *self.controls(), refusal], style="door")}

    def _enter(self, typed: str, options: Options, things: Things) -> Go:
        if len(code := tidied(typed)) != CODE_LENGTH:
            raise InputError(f"A class’s code has {CODE_LENGTH} letters.")
        return Go(self.page, {"code": code}, replace=True)


_KEPT = ("code", "ticket")
