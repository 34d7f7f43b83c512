"""A browser that checks every reply, and uses what it is shown in ways that nobody would."""

import json
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import count
from secrets import token_hex
from typing import Any, NoReturn

from classroom.pages import STAGES
from playgrounds import WITH_HOME
from stage import Things
from stage.conversation import Conversation, Message
from stage.rendering import APOLOGY
from stage.things import Browser
from stage.visitors import Visitor

from .cases import Case
from .oddities import NUMBERS, TEXTS, spoilt, trail, value_of

_ids = count()


class Screen:
    def __init__(
        self, case: Case, page: str, link: str, *things: Any, bare: bool = False, key: str = ""
    ) -> None:
        self.case, self.page, self.link, self.bare = case, page, link, bare
        self.key, self.visitor = key or token_hex(16), Visitor(Things(*things))
        # Wrong codes from one address would be made to wait.
        self.conversation = Conversation(STAGES, self.visitor, browser=Browser(address=self.key))
        self.pieces: dict[str, Any] = {}
        self.slots: dict[str, Any] = {}
        self.file = b""

    def send(self, event: Any, *, spoil: bool = False, slot: str = "main") -> "Screen":
        raw = {"page": self.page, "link": self.link, "event": event, "bare": self.bare}
        raw |= {"slot": slot, "base": "http://localhost/", "key": self.key, "id": str(next(_ids))}
        raw = spoilt(self.case, raw) if spoil else raw
        for _ in range(2 if self.case.chance(0.03) else 1):  # as after a lost answer
            with self.case.giving(raw):
                if (message := Message.read(raw)) is None:
                    return self
                reply = self.conversation.answer(message)
            heard = self._checked(reply.text)
        self.file, self.link = reply.file, heard.get("link", self.link)
        if go := heard.get("go"):
            self.bare = bool(STAGES[go["page"]].bare and go["link"]) if go["leaves"] else self.bare
            self.page, self.link = go["page"], go["link"]
            self.send(None)
        return self

    def parts(self, kind: str) -> list[dict[str, Any]]:
        roots = [slot["root"] for slot in self.slots.values()]
        return [part for part in self._walk(roots) if part["type"] == kind]

    def press(self, name: str) -> bool:
        """Return whether there was such a button."""
        buttons = [b for b in self.parts("Button") if b["name"] == name and not b["disabled"]]
        if buttons:
            self.send({"press": name, "verb": self.case.choice(buttons)["verb"]})
        return bool(buttons)

    def fiddle(self, times: int, *, sparing: tuple[str, ...] = ()) -> None:
        """`sparing` names buttons to leave alone."""
        for _ in range(times):
            event = self.case.choice(
                [self._setting, self._press, self.gesture] * 4 + [self._reset]
            )()
            if event.get("press") not in sparing:
                slot = self.case.choice([*self.slots, "main"])
                self.send(event, spoil=self.case.chance(0.1), slot=slot)

    def gesture(self) -> dict[str, Any]:
        case, panels = self.case, self.parts("Panel")
        listening = [p for p in panels if any(map(_listens, self._walk([p["inside"]])))]
        name = case.choice(listening or panels or [{"name": ""}])["name"]
        pixel = case.choice(NUMBERS if case.chance(0.1) else [0.002, 0.01, 0.1, 1])
        gesture = {"gesture": case.choice("abcdef"), "panel": name, "done": case.chance(0.75)}
        return gesture | {"trail": trail(case), "pixel": [pixel, pixel]}

    def _setting(self) -> dict[str, Any]:
        """A slide's page is known only by the controls that it shows."""
        pages = [WITH_HOME[self.page]] if self.page in WITH_HOME else WITH_HOME.values()
        settings = [setting for page in pages for setting in page.options.settings().values()]
        roots = [slot["root"] for slot in self.slots.values()]
        names = {part["name"] for part in self._walk(roots) if "labelled" in part}
        shown = [setting for setting in settings if setting.name in names]
        setting = self.case.choice(shown if shown and self.case.chance(0.8) else settings)
        return {"set": setting.name, "value": value_of(self.case, setting)}

    def _press(self) -> dict[str, Any]:
        buttons = self.parts("Button") + self.parts("Entry")
        button = self.case.choice(buttons or [{"name": "send"}])
        return {"press": button["name"], "verb": button.get("verb", self.case.choice(TEXTS))}

    def _reset(self) -> dict[str, Any]:
        return {"reset": self.case.choice(["", self.link, self.case.choice(TEXTS)])}

    def _walk(self, references: list[Any]) -> Iterator[dict[str, Any]]:
        for part in (self.pieces[reference["$"]] for reference in references if reference):
            yield part
            yield from self._walk([*part.get("parts", []), part.get("inside")])

    def _checked(self, text: str) -> dict[str, Any]:
        """A websocket carries UTF-8, and a browser's JSON has no NaN."""
        reply: dict[str, Any] = json.loads(text.encode(), parse_constant=_not_json)
        self.pieces |= dict(reply["pieces"])
        for name in reply["gone"]:
            del self.pieces[name]
        self.slots = ({} if reply["whole"] else self.slots) | reply["slots"]
        self.case.refused += bool(reply["notice"] or "sentence refusal" in text)
        if APOLOGY in text and not self.case.findings:
            self.case.find("an apology with no defect in the log")
        if "fuzz" in text.lower():
            for _, piece in reply["pieces"]:
                for markup in self._markup(piece):
                    check_html(self.case, markup)
        return reply

    def _markup(self, value: Any, shown: bool = False) -> Iterator[str]:
        """Yield each text that becomes HTML. Plotly obeys tags too, in all that it is given."""
        match value:
            case {"$": name} if shown:
                yield from self._markup(self.pieces[name], shown)
            case dict():
                keys = {"html", "data", "layout", *(["label"] if value.get("markup") else [])}
                for key in value.keys() - {"meta", "uirevision"}:  # which are never shown
                    yield from self._markup(value[key], shown or key in keys)
            case list():
                for item in value:
                    yield from self._markup(item, shown)
            case str() if shown:
                yield value


def check_html(case: Case, markup: str) -> None:
    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            if "fuzz" in (tag, *dict(attrs)):
                case.find(f"text that became HTML, in {markup[:40]!a}")

    if "fuzz" in markup.lower():
        Reader().feed(markup)


def _listens(part: dict[str, Any]) -> bool:
    return bool(part.get("listens") or part["type"] == "Pad")


def _not_json(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")
