"""What a browser can report, and what that does. It is checked like a link."""

from dataclasses import dataclass
from typing import Any

from engine.arrays import numbers

from .controls import Button, File, Go
from .options import Options, parameters
from .panels import Gesture
from .settings import Places
from .showing import Showing

MAX_TRAIL = 5000  # points in one gesture
_KEPT_BY_RESET = (Options.projector, Options.enlarged)


@dataclass(frozen=True)
class Outcome:
    options: Options
    go: Go | None = None
    file: File | None = None
    undoable: str = ""  # what it has thrown away, in words
    notice: str = ""  # why it could not be done


def happen(event: Any, showing: Showing) -> Outcome:
    """A malformed event changes nothing."""
    before = showing.options
    match event:
        case {"gesture": str(id), "panel": str(name), "trail": list(trail), "pixel": pixel}:
            after = _gesture(showing, name, id, trail, pixel, event.get("done") is True)
            return Outcome(_same_layout(before, after))
        case {"set": str(name), "value": str(text)}:
            result: Options | Go | File = _set(showing, name, text)
        case {"press": str(name), "verb": str(verb)}:
            result = _press(showing, name, verb)
        case {"reset": str(link)}:
            after = _reset(showing, link)
            return Outcome(after, undoable=_thrown_away(before, after))
        case _:
            result = before
    match result:
        case Go():
            return Outcome(before, go=result)
        case File():
            return Outcome(before, file=result)
    return Outcome(_same_layout(before, result), undoable=_thrown_away(before, result))


def _same_layout(before: Options, after: Options) -> Options:
    """Changing a setting never shows more or less unasked, as opening a link with it would."""
    if after.more or after.expanded == before.expanded:
        return after
    return after.but(more=str(before.expanded).lower())


def _set(showing: Showing, name: str, text: str) -> Options:
    setting, before = showing.options.settings().get(name), showing.options
    if setting is None or (value := setting.read(text)) == before[setting]:
        return before
    after, react = before.having({setting: value}), showing.playground.reactions.get(setting)
    return react(after, showing.things) if react else after


def _press(showing: Showing, name: str, verb: str) -> Options | Go | File:
    """Only a button that is on offer now can be pressed."""
    for control in showing.controls():
        named = isinstance(control, Button) and control.name == name
        if named and (action := control.pressed_with(verb)):  # type: ignore[union-attr]
            if control.disabled or showing.options.hides(name):
                break
            return action(showing.options, showing.things)
    return showing.options


def _reset(showing: Showing, link: str) -> Options:
    before = showing.options
    showing.playground.reset(before, showing.things)
    lasting = [s for s in before.own_settings() if s.lasting and s.name in before.values]
    return showing.opened(parameters(link)).having(
        {setting: before[setting] for setting in [*lasting, *_KEPT_BY_RESET]}
    )


def _gesture(
    showing: Showing, name: str, id: str, trail: list[Any], pixel: Any, done: bool
) -> Options:
    panel = showing.panels.get(name)
    try:
        points = numbers(trail[:MAX_TRAIL], "trail").astype(float).reshape(-1, 2)
        size = numbers(pixel, "pixel").astype(float).reshape(2)
    except (TypeError, ValueError):
        return showing.options
    if not (panel and panel.gesture):
        return showing.options
    gesture = Gesture(id[:40], points.clip(-1e15, 1e15), abs(size).clip(1e-15, 1e15), done)
    return panel.gesture(showing.options, showing.things, gesture)


def _thrown_away(before: Options, after: Options) -> str:
    placed = (s for s in before.own_settings() if isinstance(s, Places) and s.most > 1)
    lost = any(before[setting] and not after[setting] for setting in placed)
    return "The points that you placed by hand were cleared." if lost else ""
