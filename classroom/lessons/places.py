"""Where in a lesson a link points, and the link to each place."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.lazy import cached_property
from stage import Options

from .format import Chapter, Lesson
from .steps import Slide

_MOVED = {("classify", "history"): ("fit", "history")}  # chapters whose released links must work


@dataclass(frozen=True)
class Place:
    name: str  # of the lesson, in links
    lesson: Lesson
    chapter_index: int = 0
    index: int = 0  # of the slide in its chapter

    @classmethod
    def of(cls, link: Mapping[str, str], find: Callable[[str], Lesson]) -> "Place":
        """A chapter or a slide that the lesson lacks gives its first."""
        wanted = (link.get("lesson", ""), link.get("chapter", ""))
        name, chapter = _MOVED.get(wanted, wanted)
        lesson = find(name)
        found = next((i for i, each in enumerate(lesson.chapters) if each.name == chapter), 0)
        numbers = [str(n + 1) for n in range(len(lesson.chapters[found].slides))]
        slide = link.get("slide", "")
        return cls(name, lesson, found, numbers.index(slide) if slide in numbers else 0)

    @classmethod
    def numbered(cls, name: str, lesson: Lesson, number: int) -> "Place":
        return cls(name, lesson, *lesson.order[number])

    @cached_property
    def number(self) -> int:
        """It counts slides from 0, through the whole lesson."""
        return bisect_left(self.lesson.order, (self.chapter_index, self.index))

    @property
    def chapter(self) -> Chapter:
        return self.lesson.chapters[self.chapter_index]

    @property
    def slide(self) -> Slide:
        return self.chapter.slides[self.index]

    @property
    def step(self) -> tuple[str, int, int]:
        """It is the same for a question and its answer."""
        return self.name, self.chapter_index, self.index - self.slide.reveals

    def moved(self, by: int) -> "Place | None":
        """Return None beyond either end of the lesson."""
        number = self.number + by
        within = 0 <= number < len(self.lesson.slides)
        return Place.numbered(self.name, self.lesson, number) if within else None

    def link(self, options: Options | None = None) -> dict[str, str]:
        number = {"slide": str(self.index + 1)} if self.index else {}
        changed = {} if options is None else self.changed(options)
        return {"lesson": self.name, "chapter": self.chapter.name} | number | changed

    def changed(self, options: Options) -> dict[str, str]:
        """A link holds only what the visitor has changed from the slide's own settings."""
        own = self.slide.options
        if options.values == own.values:
            return {}
        return {n: s.write(options[s]) for n, s in own.settings().items() if options[s] != own[s]}

    def options(self, link: Mapping[str, str]) -> Options:
        own = self.slide.options
        return own.having({s: s.read(link[n]) for n, s in own.settings().items() if n in link})
