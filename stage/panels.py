"""A panel is one named picture or sentence. A playground is a set of them, and their layout."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.arrays import Array

from .controls import Go
from .options import Options
from .parts import Part, Spec
from .settings import Setting
from .things import Things

if TYPE_CHECKING:
    from .rendering import Rendering
    from .showing import Showing

O = TypeVar("O", bound=Options)  # noqa: E741
Layout = Callable[[O, Things], Part | None]
Parts = Callable[[O, Things], Sequence[Part | None]]


@dataclass(frozen=True)
class Gesture:
    """One press of the pointer, so far. It always acts on the options as they were at the press."""

    id: str
    trail: Array  # every (x, y) since the press, in the picture's units
    pixel: Array  # the size of a screen pixel, in those units
    done: bool  # whether the pointer has lifted


def _nothing(options: Any, things: Things) -> Any:
    return ()


@dataclass(frozen=True, eq=False)
class Panel(Part):
    """In a layout it stands for what `draw` returns, which is computed only if it is shown."""

    name: str  # in links, and as `data-panel`
    title: str
    draw: Callable[[Any, Things], Part]  # pure, and with no controls inside but `buttons`
    _: KW_ONLY
    picture: bool = True  # False for words, which take only the room that they need
    square: bool = False  # whether it has no use for a wide place, so that words can go beside
    timed: bool = False  # whether it shows how fast this machine is, which no other can tell
    controls: Parts[Any] = _nothing  # what goes with it when it is alone, which may be a panel
    buttons: Parts[Any] = _nothing  # those that it draws itself, as part of its picture
    gesture: Callable[[Any, Things, Gesture], Options] | None = None

    @classmethod
    def all_in(cls, *modules: ModuleType) -> list["Panel"]:
        found = (item for module in modules for item in vars(module).values())
        return [*dict.fromkeys(item for item in found if isinstance(item, cls))]

    @property
    def fills(self) -> bool:
        return self.picture

    def spec(self, stage: "Rendering") -> Spec:
        about = {"name": self.name, "title": self.title, "enlarges": stage.enlarges}
        return {"type": "Panel", "inside": stage.draw_panel(self)} | about


def panel(name: str, title: str, **more: Any) -> Callable[[Callable[[Any, Things], Part]], Panel]:
    return lambda draw: Panel(name, title, draw, **more)


@dataclass(frozen=True)
class Playground(Generic[O]):
    options: type[O]
    _: KW_ONLY
    panels: Sequence[Panel] = ()
    buttons: Sequence[str] = ()  # the names of all that it ever offers
    # What a page mounts, by name. "bar" is beside the title, and "main" fills the screen.
    slots: Mapping[str, Layout[O]] = field(default_factory=dict)
    # What the setting `tab` chooses between, of those that apply now.
    tabs: Callable[[O, Things], Mapping[str, Part]] = lambda options, things: {}
    # The panels of a bare stage that names none. The first brings its controls.
    essentials: Callable[[O, Things], Sequence[Panel]] = _nothing
    # What else changes when the visitor changes a setting.
    reactions: Mapping[Setting[Any], Callable[[O, Things], O]] = field(default_factory=dict)
    # Brings the options and the things into agreement, before every drawing.
    settle: Callable[[O, Things], O | Go] = lambda options, things: options
    reset: Callable[[O, Things], object] = _nothing  # undoes what is not a setting
    busy: Callable[[O, Things], bool] = lambda options, things: False  # it changes by itself
    ghost: Callable[[O, Things], object] = _nothing  # what it draws of `options.earlier`, if any
    not_in_the_link: Callable[[O, Things], Sequence[str]] = _nothing
    # What its bare stage shows for a link, if that is not the panels which the link names.
    bare: Callable[[Mapping[str, str], Things], "Showing"] | None = None

    @property
    def playable(self) -> bool:
        """Whether it can be reset, saved and embedded, as the home page and the lessons cannot."""
        return "bar" in self.slots


@dataclass(frozen=True)
class Catalogue(Mapping[str, Playground[Any]]):
    """Playgrounds by address. Each loads when asked for, so a first page waits for no other."""

    names: Sequence[str]
    load: Callable[[str], Playground[Any]]

    def __getitem__(self, name: str) -> Playground[Any]:
        if name not in self.names:
            raise KeyError(name)
        return self.load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)
