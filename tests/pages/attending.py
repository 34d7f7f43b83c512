"""A teacher and students, each with a browser of their own."""

import json
import re
from secrets import token_hex

from visiting import Visit, parts, plain, press, text

from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.places import Place
from classroom.live.hall import HALL
from stage.options import query
from stage.things import Browser


def screen(page, link, key=None, **sent):
    return Visit(page, link, bare=True, key=key or token_hex(16), **sent)


def asking(kind, nth=0):
    """Return the place of a shipped question that is answered in that way."""
    lessons = [(name, shipped(name)) for name in SHIPPED]
    places = [Place.numbered(n, each, i) for n, each in lessons for i in range(len(each.slides))]
    return [p for p in places if type(p.slide.way).__name__ == kind and not p.slide.reveals][nth]


class Class:
    def __init__(self, place, students=0, **sent):
        self.wall = (
            screen("lessons", query(place.link()), **sent) if isinstance(place, Place) else place
        )
        press(self.wall, "Start a class")
        self.invitation, self.code = str(self.wall.pieces), self.wall.settings["class"]
        press(self.wall, "Go to the slide")
        self.presenter = screen("present", f"code={self.code}", self.wall.always["key"])
        self.phones = [self.student() for _ in range(students)]

    def student(self, key=None):
        return screen("join", f"code={self.code}", key)

    def press(self, label):
        """On the presenter's screen. Then every other hears the news."""
        press(self.presenter.send(None), label)
        for each in (self.wall, self.presenter, *self.phones):
            each.send(None)
        return self


def senders(app):
    return [button for button in parts(app, "Button") if button["name"] == "send"]


def send(app, letter=""):
    [button] = [each for each in senders(app) if each["verb"].endswith(letter)]
    return app.send({"press": "send", "verb": button["verb"]})


def traces(app, name):
    return [t for chart in parts(app, "Chart") for t in chart["data"] if t["name"] == name]


def figures(app, pattern):
    return [*map(float, re.search(pattern, text(app)).groups())]


def progress(room):
    return HALL.find(room.code, Browser()).progress


def all_sent(app):
    return plain(json.dumps(app.pieces, ensure_ascii=False))
