"""The strip under a question: the way to send an answer, and what became of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Options, Part, Row, Text, Thing, Things

from ..answers.votes import Vote
from ..answers.ways import Answer, Results, Way

Send = Callable[[str], None]
SEND = "send"


@dataclass(frozen=True)
class Attempt(Thing):
    """The answer of somebody who studies alone, to the step that is on stage."""

    answer: Answer | None = None


def form(way: Way, send: Send, mine: Answer | None, status: str, *, label: str, step: int) -> Part:
    """Each button names its step, so that a slow tap cannot answer the next question."""
    said = Text(Markup('<div role="status">{}</div>').format(status), style="status")
    if isinstance(way, Vote):
        choices = [
            Button(
                SEND,
                way.label(letter),
                partial(_send, send, lambda *_, letter=letter: letter),
                verb=f"{step} {letter}",
                pressed=bool(mine and mine.text == letter),
            )
            for letter in way.lettered
        ]
        return Column([Row(choices, style="choices"), said], style="answering")
    action = partial(_send, send, way.taken)
    button = Button(SEND, way.sending or label, action, verb=str(step), primary=True)
    return Row([said, button], style="answering")


def _send(
    send: Send, take: Callable[[Options, Things], str], options: Options, things: Things
) -> Options:
    if not (text := take(options, things)):
        raise InputError("There is nothing to send yet. Have a try first.")
    send(text)
    return options


def feedback(way: Way, mine: Answer | None, on_stage: str) -> str:
    """For somebody alone. It holds only for as long as their answer is what is on stage."""
    if mine is None or (on_stage != mine.text and not isinstance(way, Vote)):
        return way.prompt(1)
    mark = mine.mark
    words = mark.early_words or mark.words
    if mark.good:
        return ("✓ " if way.ranked or isinstance(way, Vote) else "") + words
    return Markup("{} {}").format(words, way.hint or "Try again.")


def outcome(results: Results, options: Options) -> Part | None:
    """Return the strip under a revealed answer."""
    way, mine = results.way, results.answers[0] if results.alone and results else None
    words = (
        way.summary(results, options) if results else "" if results.alone else "Nobody answered."
    )
    if not isinstance(way, Vote):
        return Text(words, style="status") if words else None
    tally = way.tally(results, marked=True, mine=mine.text if mine else "")
    return Column(
        [tally, None if results.alone else Text(words, style="status")], style="answering"
    )
