"""What the web worker calls. Publishing calls it too, to work out each link's first picture."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from engine.digits import mnist
from engine.errors import InputError
from playgrounds.train.trainer import TRAINER
from stage.conversation import Conversation, Message, Reply
from stage.panels import Catalogue
from stage.things import Browser
from stage.visitors import Visitor

from ..lessons.format import parse_lesson
from .screens import stages

PARTS = Path("/mnist")  # where the worker puts what it has fetched


class NotHere(BaseException):
    """A part of MNIST is needed. No panel may catch it: the worker fetches it, and asks again."""


@dataclass
class Tab:
    """One visitor, and what their browser has been sent."""

    pages: Catalogue
    visitor: Visitor = field(default_factory=Visitor)

    def __post_init__(self) -> None:
        self.conversation = self._conversation()

    def _conversation(self) -> Conversation:
        return Conversation(self.pages, self.visitor, browser=Browser(served=False))

    def answer(self, raw: Any, *, unseen: bool = False) -> Reply:
        """An `unseen` answer goes nowhere, as the browser had it ready. It still takes effect."""
        message = Message.read(raw)
        assert message
        return (self._conversation() if unseen else self.conversation).answer(message)


def stages_of(texts: Mapping[str, str]) -> Catalogue:
    return stages(cache(lambda name: parse_lesson(texts[name]) if name in texts else None))


class Worker:
    """Each method returns a part of MNIST that it needs first, if any, and then its result."""

    def __init__(self, lessons: str) -> None:
        self.tab = Tab(stages_of(json.loads(Path(lessons).read_text(encoding="utf-8"))))
        self.unreachable = False  # whether the last fetch has failed
        TRAINER.has_a_thread = False
        mnist.archive_with = self._part

    def answer(self, message: str, unseen: bool) -> tuple[str, str, bytes]:
        try:
            reply = self.tab.answer(json.loads(message), unseen=unseen)
        except NotHere as part:
            return str(part), "", b""
        return "", reply.text, reply.file

    def train(self) -> tuple[str, float | None]:
        try:
            return "", TRAINER.take_a_turn()
        except NotHere as part:
            return str(part), None

    def _part(self, name: str) -> Path:
        if (PARTS / name).exists():
            return PARTS / name
        if self.unreachable:
            raise InputError(
                "This needs MNIST’s digits, which could not be fetched. Are you online?"
            )
        raise NotHere(name)
