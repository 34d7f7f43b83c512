"""The controls. Each shows a setting's value from the options, or offers an action."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from .options import Options
from .parts import Column, Part, Spec
from .settings import Choice, Choices, Flag, Number, Playhead, Setting, Words
from .things import Things
from .values import Frames

if TYPE_CHECKING:
    from .rendering import Rendering


@dataclass(frozen=True)
class Go:
    """Open another link. It takes one Back to return, unless it takes this one's place."""

    page: str
    link: Mapping[str, str] = field(default_factory=dict)
    replace: bool = False
    leaves: bool = False  # whether it is from a bare stage to one of Streamlit's pages


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


Action = Callable[[Any, Things], Options | Go | File]


@dataclass(frozen=True, eq=False)
class Button(Part):
    name: str  # in `controls` and `hide`
    label: str  # plain text, unless it is `Markup`
    action: Action
    _: KW_ONLY
    verb: str = ""  # tells apart buttons of one name, so that a late Pause is not taken for Start
    primary: bool = False
    pressed: bool | None = None
    disabled: bool = False
    help: str = ""
    spoken: str = ""  # for a screen reader, where the label is only a sign

    def spec(self, stage: "Rendering") -> Spec | None:
        if stage.options.hides(self.name):
            return None
        about = {name: value for name, value in vars(self).items() if name != "action"}
        return about | {"type": "Button", "markup": isinstance(self.label, Markup)}

    def pressed_with(self, verb: str) -> Action | None:
        return self.action if verb == self.verb else None


class Entry(Button):
    """A box for a few letters, and a button. Its action is given what was typed, first."""

    def __init__(self, name: str, prompt: str, label: str, action: Callable[..., Any]) -> None:
        super().__init__(name, label, action, help=prompt)

    def spec(self, stage: "Rendering") -> Spec:
        return {"type": "Entry", "name": self.name, "prompt": self.help, "label": self.label}

    def pressed_with(self, verb: str) -> Action:
        return partial(self.action, verb)


class Reset(Part):
    """Returns to the link as it was opened, which the browser knows."""

    def spec(self, stage: "Rendering") -> Spec:
        return {"type": "Reset"}


@dataclass(frozen=True, eq=False)
class Control(Part):
    """A link may ask for a control to be left out. Its setting still holds."""

    setting: Setting[Any]
    _: KW_ONLY
    label: str = ""  # in place of the setting's own
    labelled: bool = True  # False leaves the label to screen readers
    disabled: bool = False

    @property
    def name(self) -> str:
        return self.setting.name

    def spec(self, stage: "Rendering") -> Spec | None:
        return None if stage.options.hides(self.name) else self.described(stage)

    def described(self, stage: "Rendering") -> Spec:
        return {
            "type": type(self).__name__,
            "name": self.name,
            "label": self.label or self.setting.label,
            "labelled": self.labelled,
            "help": self.setting.help,
            "disabled": self.disabled,
            "value": self.setting.write(stage.options[self.setting]),
        }


@dataclass(frozen=True, eq=False)
class Menu(Control):
    """The options of a choice, or the stops of a number."""

    _: KW_ONLY
    among: Mapping[str, str] | None = None  # only these. Any other value shows as the first

    def described(self, stage: "Rendering") -> Spec:
        spec, setting = super().described(stage), self.setting
        if self.among:
            offered = self.among
            fallback = setting.default if setting.default in offered else next(iter(offered))
            spec["value"] = spec["value"] if spec["value"] in offered else fallback
        elif isinstance(setting, Number):
            offered = dict(zip(*_stops(setting, stage.options[setting]), strict=True))
        else:
            assert isinstance(setting, Choice | Choices)
            offered = setting.options
        return spec | {"options": [*offered.items()]}


class Segments(Menu):
    """The same, side by side."""


@dataclass(frozen=True, eq=False)
class Tabs(Menu):
    """The same, above what they choose between."""

    _: KW_ONLY
    shut: bool = False  # whether none is open

    def described(self, stage: "Rendering") -> Spec:
        return super().described(stage) | ({"value": ""} if self.shut else {})


class Pills(Menu):
    """Any number of the options."""


class Switch(Control):
    pass


class TextBox(Control):
    def described(self, stage: "Rendering") -> Spec:
        assert isinstance(self.setting, Words)
        return super().described(stage) | {"longest": self.setting.longest}


@dataclass(frozen=True, eq=False)
class Slider(Control):
    """It asks Python during a drag, unless every panel beside it has values along it."""

    setting: Number[Any]
    _: KW_ONLY
    color: str = ""
    texts: tuple[str, ...] = ()  # for each stop, in place of the setting's own

    def described(self, stage: "Rendering") -> Spec:
        values, texts = _stops(self.setting, stage.options[self.setting])
        return super().described(stage) | {
            "color": self.color,
            "stops": stage.pieces.add({"values": values, "texts": self.texts or texts}),
            "position": stage.options.position(self.setting),
        }


@dataclass(frozen=True, eq=False)
class Player(Control):
    """A slider over frames that advances itself. While its setting is None, it plays unasked."""

    setting: Playhead
    captions: Sequence[str]  # one for each frame
    speed: Number[float]  # frames a second
    take: str = ""  # what is being played. Another take starts from the beginning
    _: KW_ONLY
    unseen: bool = False  # it plays all the same
    loops: bool = False

    def spec(self, stage: "Rendering") -> Spec:
        options, last = stage.options, len(self.captions) - 1
        stops = {"values": [*map(str, range(last + 1))], "texts": self.captions}
        frame = options[self.setting]
        return self.described(stage) | {
            "hidden": self.unseen or options.hides(self.name),
            "loops": self.loops,
            "stops": stage.pieces.add(stops),
            "position": None if frame is None else min(frame, last),
            "rate": Frames(self.speed, options.stops(self.speed)),
            "take": self.take,
        }


@dataclass(frozen=True, eq=False)
class Popover(Part):
    """More controls, one click away."""

    label: str
    parts: Sequence[Part | None]
    closes: bool = False  # when one of its buttons is pressed

    def spec(self, stage: "Rendering") -> Spec | None:
        inside = stage.draw(Column(self.parts, style="popover"))
        return inside and {
            "type": "Popover",
            "label": self.label,
            "closes": self.closes,
            "inside": inside,
        }

    def walk(self) -> Iterator[Part]:
        return Column(self.parts).walk()


def buttons_in(part: Part) -> Iterator[Button]:
    return (each for each in part.walk() if isinstance(each, Button))


def usual_control(setting: Setting[Any]) -> Control | None:
    """Return the control that suits a setting's kind. Points are placed by hand, and have none."""
    match setting:
        case Playhead():
            return None
        case Number():
            return Slider(setting) if len(setting.stops) < 1000 else None
        case Choice():
            return Menu(setting)
        case Choices():
            return Pills(setting)
        case Flag():
            return Switch(setting)
        case Words():
            return TextBox(setting)
    return None


def _stops(setting: Number[Any], value: Any) -> tuple[list[str], list[str]]:
    """Return each stop as it is written in links, and as it is shown."""
    written, shown = _usual_stops(setting)
    if len(setting.stops_with(value)) == len(written):
        return written, shown
    at = setting.position(value)  # a drag on the picture has left it between two
    return (
        [*written[:at], setting.write(value), *written[at:]],
        [*shown[:at], setting.show(value), *shown[at:]],
    )


@cache
def _usual_stops(setting: Number[Any]) -> tuple[list[str], list[str]]:
    stops = setting.stops_with(setting.stops[0])
    return [*map(setting.write, stops)], [*map(setting.show, stops)]
