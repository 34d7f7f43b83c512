"""What a link shows when its lesson or its class cannot be opened."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

from markupsafe import Markup

from stage import Options, Playground, Text, Things
from stage.news import News
from stage.showing import Showing, Slots


@dataclass(frozen=True)
class NoLesson(Showing):
    _: KW_ONLY
    words: str
    retry: News | None = None
    lessons: str = "lessons"  # the address of their list

    @property
    def news(self) -> News | None:
        return self.retry

    @classmethod
    def saying(cls, words: str, link: Mapping[str, str], things: Things) -> "NoLesson":
        return cls(Playground(Options), Options(), things, link, words=words)

    def link(self) -> dict[str, str]:
        kept = ("lesson", "chapter", "slide", "class")
        return {name: text for name, text in (self.bare or {}).items() if name in kept}

    def slots(self) -> Slots:
        words = Markup('{} <a href="{}">See the lessons.</a>').format(self.words, self.lessons)
        return {"main": Text(words, style="sentence refusal")}
