"""The teacher's buttons. Only a screen that has checked who is teaching lays them out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.errors import InputError
from stage import Button, Entry, File, Options, Part, Popover, Text, Things

from .codes import PASS_LENGTH, tidied
from .progress import Phase
from .rooms import Room


def button(name: str, label: str, act: Callable[[], object], **more: Any) -> Button:
    def press(options: Options, things: Things) -> Options:
        act()
        return options

    return Button(name, label, press, **more)


def switch(room: Room, name: str, on: str, off: str) -> Button:
    """Its verb says which way, so that a late press does not undo another screen's."""
    wanted = not getattr(room.progress, name)
    return button(
        name,
        on if wanted else off,
        lambda: room.change(lambda now: replace(now, **{name: wanted})),  # type: ignore[arg-type]
        verb=str(wanted),
    )


def onward_label(room: Room) -> str:
    progress = room.progress
    slide = room.lesson.slides[progress.slide]
    if progress.inviting:
        return "Go to the slide"
    if slide.way and progress.question(progress.slide).phase == "tallied":
        return "Show the answer"
    return "Reveal" if slide.question else "Next"


def ask_again(room: Room) -> Button | None:
    progress, step = room.progress, room.progress.step(room.lesson)
    if not room.lesson.slides[step].way or not progress.is_shown(step):
        return None
    return button("again", "Ask again", lambda: room.change(lambda p: p.asked_again(room.lesson)))


def stop_answers(room: Room) -> Button | None:
    step = room.progress.slide
    slide, phase = room.lesson.slides[step], room.progress.question(step).phase
    if not slide.way or slide.reveals or room.progress.is_shown(step):
        return None
    wanted: Phase = "closed" if phase == "open" else "open"

    def act() -> None:
        room.change(lambda p: p.with_phase(step, wanted) if p.question(step).phase == phase else p)

    return button("close", "Stop answers" if phase == "open" else "Take answers", act, verb=wanted)


def answered(room: Room, step: int) -> str:
    asking, phase = room.progress.question(step)
    words = f"{len(room.answers_to(step))} of {len(room.seats)} answered"
    return words + (" again" if asking > 1 else "") + ("" if phase == "open" else " · closed")


def pairing(room: Room) -> Entry:
    def trust(typed: str, options: Options, things: Things) -> Options:
        if len(key := tidied(typed)) != PASS_LENGTH:
            raise InputError(f"Type the {PASS_LENGTH} letters that your phone shows.")
        room.change(lambda now: now.trusting(key))
        return options

    return Entry("pair", "Your phone’s letters", "Give it control", trust)


def download(room: Room) -> Button:
    def file(options: Options, things: Things) -> File:
        from .export import answers_as_csv  # it needs pandas, which a class should not wait for

        return File(f"class-{room.code}.csv", answers_as_csv(room))

    return Button("download", "Download the answers", file)


def ending(room: Room) -> Part:
    warning = Text("This deletes the class and its answers, for good. Download them first.")
    return Popover("End the class", [warning, button("end", "End it and delete it", room.end)])
