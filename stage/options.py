"""A playground's settings and their values: one declaration for controls, links and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast

from engine.errors import InputError

from .settings import Flag, Number, Setting, Words

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    """The settings that every page has. Each playground adds its own in a subclass."""

    values: Mapping[str, Any] = field(default_factory=dict)  # by name in links, without defaults
    dragging: bool = False  # whether a drag is still going on, so that slow work can wait

    numbered: ClassVar[tuple[Setting[Any], ...]] = ()  # settings with no attribute of their own

    projector = Flag(
        "projector", "Projector", False, "Fills the screen, with large type.", personal=True
    )
    enlarged = Words("enlarged", "Enlarged", "", "The panel that has the whole screen.", 40)
    hide = Words(
        "hide", "Hide", "", "The names of controls to leave out, with commas between.", 1000
    )
    lesson = Words("lesson", "Lesson", "", "The lesson in progress: classify or fit.", 40)
    chapter = Words("chapter", "Chapter", "", "The name of its chapter.", 40)
    slide = Number("slide", "Slide", 1, "The place in that chapter.", range(1, 201))

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self.values.get(setting.name, setting.default))

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting[Any]]:
        """Return them by name in links, the playground's own first."""
        declared = [*vars(cls).values(), *cls.numbered, *vars(Options).values()]
        return {item.name: item for item in declared if isinstance(item, Setting)}

    @classmethod
    def own_settings(cls) -> list[Setting[Any]]:
        return [s for name, s in cls.settings().items() if name not in Options.settings()]

    @classmethod
    def from_link(cls, parameters: Mapping[str, str]) -> Self:
        """A value that is absent or bad takes its default."""
        named = ((s, parameters[name]) for name, s in cls.settings().items() if name in parameters)
        return cls().having({setting: setting.read(text) for setting, text in named})

    @classmethod
    def checked(cls, page: str, written: Mapping[str, object]) -> dict[Setting[Any], Any]:
        """Read the values of a file. Unlike a link's, its mistakes are reported to its author."""
        settings = cls.settings()
        if unknown := [name for name in written if name not in settings]:
            raise InputError(f"{page} has no setting “{unknown[0]}”. It has {', '.join(settings)}")
        return {settings[n]: settings[n].parse(_as_in_a_link(v)) for n, v in written.items()}

    def link(self) -> dict[str, str]:
        """Return each value that differs from its default, as text."""
        settings = self.settings().items()
        return {name: s.write(self.values[name]) for name, s in settings if name in self.values}

    def having(self, changes: Mapping[Setting[Any], Any]) -> Self:
        values = dict(self.values)
        for setting, value in changes.items():
            values[setting.name] = value
            if value == setting.default:
                del values[setting.name]
        return type(self)(values, self.dragging)

    def but(self, **changes: Any) -> Self:
        return self.having({getattr(type(self), name): value for name, value in changes.items()})

    def offered(self, changes: Mapping[Setting[Any], Any]) -> Self:
        """As `having`, but a setting whose control the link has hidden stays as it is."""
        return self.having({s: value for s, value in changes.items() if not self.hides(s.name)})

    def hides(self, name: str) -> bool:
        return name in self.hide.split(",")

    def stops(self, slider: Number[Any]) -> tuple[Any, ...]:
        return slider.stops_with(self[slider])

    def position(self, slider: Number[Any]) -> int:
        return slider.position(self[slider])


def _as_in_a_link(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
