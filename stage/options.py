"""A playground's settings and their values: one declaration for controls, links and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast
from urllib.parse import parse_qsl, urlencode

from engine.errors import InputError

from .settings import Choice, Flag, Number, Setting, Words

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    """The settings that every page has. Each playground adds its own in a subclass."""

    values: Mapping[str, Any] = field(default_factory=dict)  # by name in links, without defaults
    dragging: bool = False  # whether a drag is still going on, so that slow work can wait

    numbered: ClassVar[tuple[Setting[Any], ...]] = ()  # settings with no attribute of their own
    # The settings whose controls the first screen lacks. A link that names one shows more.
    deeper: ClassVar[tuple[Setting[Any], ...]] = ()

    projector = Flag(
        "projector", "Projector", False, "Fills the screen, with large type.", personal=True
    )
    enlarged = Words("enlarged", "Enlarged", "", "The panel that has the whole screen.", 40)
    hide = Words(
        "hide", "Hide", "", "The names of controls to leave out, with commas between.", 1000
    )
    more = Choice(
        "more",
        "Show more",
        "",
        "All the pictures and controls, or only the first few.",
        {"true": "More", "false": "Less"},
    )
    ghost = Words("ghost", "Ghost", "", "An earlier state, which is drawn faintly.", 8000)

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
        return {settings[n]: _parsed(settings[n], value) for n, value in written.items()}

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

    @property
    def expanded(self) -> bool:
        if self.more:
            return self.more == "true"
        return any(setting.name in self.values for setting in self.deeper)

    def haunted_by(self, earlier: "Options", *, yours: bool) -> Self:
        """Keep `earlier` as a ghost. It is `yours` if the visitor has had a hand in it."""
        own = {name: text for name, text in earlier.link().items() if name not in _SHARED}
        return self.but(ghost=f"{'yours' if yours else 'before'}&{query(own)}".rstrip("&"))

    @property
    def earlier(self) -> Self | None:
        """The ghost's options."""
        whose, _, link = self.ghost.partition("&")
        return self.from_link(parameters(link)).but(ghost="") if whose in _WHOSE else None

    @property
    def whose(self) -> str:
        """What to call the ghost: "yours" or "before"."""
        return self.ghost.partition("&")[0]

    def hides(self, name: str) -> bool:
        return name in self.hide.split(",")

    def stops(self, slider: Number[Any]) -> tuple[Any, ...]:
        return slider.stops_with(self[slider])

    def position(self, slider: Number[Any]) -> int:
        return slider.position(self[slider])


_SHARED = Options.settings()
_WHOSE = ("yours", "before")


def parameters(link: str) -> dict[str, str]:
    return dict(parse_qsl(link, keep_blank_values=True))


def query(link: Mapping[str, str] | list[tuple[str, str]]) -> str:
    return urlencode(link, safe=",", errors="replace")


def _parsed(setting: Setting[Any], value: object) -> Any:
    """TOML has no word for "none", so an empty text stands for it."""
    if value == "" and setting.default is None:
        return None
    if isinstance(value, bool):
        return setting.parse(str(value).lower())
    return setting.parse(",".join(map(str, value)) if isinstance(value, list) else str(value))
