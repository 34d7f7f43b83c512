"""Visit a page as its browser would, and read what a visitor would see."""

import html
import json
import re
import time
from base64 import b64decode
from itertools import count
from urllib.parse import urlencode

import numpy as np

from classroom.editor import drafts
from classroom.pages import STAGES
from playgrounds.tables.own import OwnTable
from playgrounds.train.runs import TrainingRuns
from stage import Things
from stage.conversation import Conversation, Message
from stage.figures.saving import as_picture, as_table
from stage.options import parameters
from stage.rendering import APOLOGY
from stage.showing import Showing
from stage.things import name_for
from stage.visitors import Visitor
from ui.site import ROOT

_ids = count()
KEY = "k" * 32


class Visit:
    def __init__(self, page, link, visitor=None, bare=False, conversation=None, **sent):
        self.page, self.link, self.opened, self.bare = page, link, link, bare
        self.visitor = visitor or Visitor()
        self.conversation = conversation or Conversation(STAGES, self.visitor)
        self.pieces, self.slots, self.always = {}, {}, sent
        self.send(None)

    @property
    def settings(self):
        return parameters(self.link)

    @property
    def showing(self):
        playground = STAGES[self.page]
        if playground.bare:
            return playground.bare(self.settings, self.visitor.things)
        return Showing(playground, playground.options.from_link(self.settings), self.visitor.things)

    def send(self, event, **more):
        message = {"id": str(next(_ids)), "page": self.page, "link": self.link, "event": event}
        answer = self.conversation.answer(
            Message.read(message | self.always | {"bare": self.bare} | more)
        )
        self.sent, self.file, self.reply = answer.text, answer.file, json.loads(answer.text)
        assert APOLOGY not in self.sent
        self.pieces |= dict(self.reply["pieces"])
        for name in self.reply["gone"]:
            del self.pieces[name]
        self.slots = ({} if self.reply["whole"] else self.slots) | self.reply["slots"]
        self.link = self.reply.get("link", self.link)
        if go := self.reply.get("go"):
            self.bare = bool(STAGES[go["page"]].bare and go["link"]) if go["leaves"] else self.bare
            self.page, self.link, self.opened = go["page"], go["link"], go["link"]
            self.send(None)
        return self

    def set(self, name, value):
        return self.send({"set": name, "value": str(value)})

    def drag(self, panel, trail, *, done=True, id=None, pixel=0.01):
        gesture = {"gesture": id or str(next(_ids)), "panel": panel, "done": done}
        return self.send(gesture | {"trail": trail, "pixel": [pixel, pixel]}, slot="main")

    def reset(self):
        return self.send({"reset": self.opened})


def visit(page, visitor=None, /, **settings):
    return Visit(page, urlencode(settings), visitor)


def bare(page, visitor=None, /, **settings):
    return Visit(page, urlencode({"page": page} | settings), visitor, bare=True)


def lesson(name, chapter="", visitor=None, /, **settings):
    link = urlencode({"lesson": name, "chapter": chapter} | settings)
    return Visit("lessons", link, visitor, bare=True, **({"key": KEY} if name == "mine" else {}))


def author_of(lesson):
    """Return a visitor for whose browser, with `KEY`, this is the lesson "mine"."""
    drafts.replace(name_for(KEY), lesson.source.decode())
    return Visitor()


def press(app, label):
    [button] = [button for button in parts(app, "Button") if plain(button["label"]) == label]
    return app.send({"press": button["name"], "verb": button["verb"]})


def buttons(app):
    return {plain(button["label"]): button for button in parts(app, "Button")}


def train(app):
    job = press(app, "Start").visitor.things[TrainingRuns].job
    wait_until(lambda: job.over)
    return app.send(None)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def parts(app, *kinds, inside=None):
    """Return the parts as they are drawn where the sliders rest. A player rests at its end."""
    held = app.pieces.values()
    places = {p["name"]: p["position"] for p in held if isinstance(p, dict) and "position" in p}

    def drawn(part):
        match part:
            case {"$": name}:
                return drawn(app.pieces[name])
            case {"$array": data, "bytes": size, "shape": shape}:
                return np.frombuffer(b64decode(data), f"<f{size}").reshape(shape)
            case {"$picture": uri}:
                return uri
            case {"$upto": _, "values": values}:
                return drawn(values)
            case {"$frames": tables}:
                name, table = next(iter(tables.items()))
                table = drawn(table)
                return table[-1 if places.get(name) is None else min(places[name], len(table) - 1)]
            case dict():
                return {key: drawn(value) for key, value in part.items()}
            case list():
                return [drawn(item) for item in part]
            case str() if part.startswith("var(--st-"):
                return "red"
        return part

    def walk(reference, within=inside is None):
        part = app.pieces[reference["$"]]
        if within and part["type"] in kinds:
            yield drawn(part)
        for child in filter(None, [*part.get("parts", []), part.get("inside")]):
            yield from walk(child, within or part["type"] == inside)

    return [part for slot in app.slots.values() if slot["root"] for part in walk(slot["root"])]


def plain(markup):
    """Return the words. A formula is its characters, with nothing between them."""
    markup = re.sub(r"<math.*?</math>", lambda m: re.sub("<[^>]+>", "", m[0]) + " ", markup)
    return " ".join(html.unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", markup)).split())


def text(app, inside=None):
    return " ".join(filter(None, map(words_of, parts(app, "Text", "Diagram", inside=inside))))


def words_of(part):
    """A diagram's are those of its first board, which is the wide one."""
    marks = part["boards"][0]["marks"] if part["type"] == "Diagram" else [part]
    return plain(" ".join(mark.get("html", "") for mark in marks))


def refusals(app):
    return [plain(part["html"]) for part in parts(app, "Text") if "refusal" in part["style"]]


def with_table(page, source, **settings):
    """Visit a page with a table already uploaded: one of tests/data/tables, or the text itself."""
    if "\n" in source:
        own = OwnTable().with_file(source.encode(), "a.csv")
    else:
        own = OwnTable().with_file((ROOT / "tests/data/tables" / source).read_bytes(), source)
    return visit(page, Visitor(Things(own)), data="own", **settings)


def saved_tables(app):
    """Return the numbers of each chart, as Save gives them, and its picture."""
    charts = app.showing.charts().items()
    return {name: (as_table(figure), as_picture(figure)) for name, figure in charts}
