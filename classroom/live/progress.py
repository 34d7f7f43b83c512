"""How far a class has got, and what each of the teacher's buttons does to that."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from engine.errors import InputError

from ..answers.votes import Vote
from ..lessons.format import Lesson

MOST_ASKINGS = 5
MOST_PASSES = 10
# A vote is tallied on the wall before its right choice is revealed.
Phase = Literal["open", "closed", "tallied", "revealed"]


class Question(NamedTuple):
    asking: int = 1  # 2 once it has been asked again
    phase: Phase = "open"


@dataclass(frozen=True)
class Progress:
    """Slides are counted from 0 through the whole lesson. A step has its first slide's number."""

    slide: int = 0
    inviting: bool = True  # whether the wall shows the code in place of the slide
    roaming: bool = False
    locked: bool = False  # against new students
    moved_on: str = ""  # the occasion of the last Next or Back
    passes: tuple[str, ...] = ()  # of the browsers that may control it
    questions: Mapping[int, Question] = field(default_factory=dict)  # by step

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Progress":
        questions = {int(step): Question(*each) for step, each in stored["questions"].items()}
        return replace(cls(**stored), passes=tuple(stored["passes"]), questions=questions)

    def written(self) -> dict[str, Any]:
        return asdict(self)

    def step(self, lesson: Lesson) -> int:
        return lesson.step_of(self.slide)

    def question(self, step: int) -> Question:
        return self.questions.get(step, Question())

    def is_shown(self, step: int) -> bool:
        """Whether the class has seen its answers."""
        return self.question(step).phase in ("tallied", "revealed")

    def with_phase(self, step: int, phase: Phase) -> "Progress":
        changed = self.question(step)._replace(phase=phase)
        return replace(self, questions={**self.questions, step: changed})

    def awaits_its_tally(self, lesson: Lesson) -> bool:
        slide = lesson.slides[self.slide]
        return isinstance(slide.way, Vote) and not slide.reveals and not self.is_shown(self.slide)

    def onward(self, lesson: Lesson) -> "Progress":
        if self.inviting:
            return replace(self, inviting=False)
        if self.awaits_its_tally(lesson):
            return self.with_phase(self.slide, "tallied")
        return self.at(self.slide + 1, lesson)

    def back(self, lesson: Lesson) -> "Progress":
        """From a tally it takes votes again, as the right choice has not been seen."""
        if self.question(self.slide).phase == "tallied":
            return self.with_phase(self.slide, "open")
        return self.at(self.slide - 1, lesson)

    def furthest(self, lesson: Lesson) -> int:
        """Return how far students may roam. The steps after a question would give it away."""
        ahead = range(self.step(lesson), len(lesson.slides))
        asked = (n for n in ahead if lesson.slides[n].way and not lesson.slides[n].reveals)
        return next((n for n in asked if self.question(n).phase != "revealed"), ahead[-1])

    def at(self, number: int, lesson: Lesson) -> "Progress":
        moved = replace(self, slide=max(0, min(number, len(lesson.slides) - 1)), inviting=False)
        slide = lesson.slides[moved.slide]
        return (
            moved.with_phase(moved.slide - 1, "revealed") if slide.way and slide.reveals else moved
        )

    def asked_again(self, lesson: Lesson) -> "Progress":
        step = self.step(lesson)
        asking, phase = self.question(step)
        if phase == "open":  # from another of the teacher's screens
            return self
        if asking == MOST_ASKINGS:
            raise InputError(f"A question can be asked {MOST_ASKINGS} times, and no more.")
        return replace(self, slide=step, questions={**self.questions, step: Question(asking + 1)})

    def trusting(self, key: str) -> "Progress":
        """The browser that started the class stays, and so do the latest others."""
        first, *others = dict.fromkeys([*self.passes, key])
        return replace(self, passes=(first, *others[1 - MOST_PASSES :]))
