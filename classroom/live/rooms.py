"""One class, as a process sees it. The store has the truth, and this is a copy that follows it."""

import hmac
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TYPE_CHECKING

from engine.errors import InputError
from stage.news import News
from stage.things import Browser, Occasion
from stage.turns import step_aside

from ..answers.ways import Answer, Results
from ..lessons.format import Lesson
from ..lessons.places import Place
from .codes import PASS_LENGTH, spelt
from .progress import Progress

if TYPE_CHECKING:
    from .store import Store

MOST_STUDENTS = 1000
LONGEST_ANSWER = 8000  # characters
TOO_LATE = "That came too late: this question has closed."


@dataclass(eq=False)
class Room:
    store: "Store"
    code: str
    name: str  # of the lesson, in links
    lesson: Lesson
    secret: str  # it never leaves the server
    expires: float
    version: int = 0
    ended: bool = False
    progress: Progress = field(default_factory=Progress)
    seats: dict[str, int] = field(default_factory=dict)  # by browser
    for_outsiders: News = field(default_factory=News)  # of its progress
    # Of that, and of a student's own answers and results.
    for_seats: dict[int, News] = field(default_factory=lambda: defaultdict(News))
    for_teachers: News = field(default_factory=News)  # of everything
    # By step and asking, and then by seat.
    _answers: dict[tuple[int, int], dict[int, Answer]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    _results: dict[tuple[int, int], Results] = field(default_factory=dict)
    _waiting: deque[tuple[int, int, str, Future[None]]] = field(default_factory=deque)
    _storing: Lock = field(default_factory=Lock)
    _reading: Lock = field(default_factory=Lock)
    _changing: Lock = field(default_factory=Lock)

    @property
    def is_watched(self) -> bool:
        everybody = [self.for_outsiders, self.for_teachers, *self.for_seats.values()]
        return any(news.listeners for news in everybody)

    def place(self, number: int) -> Place:
        return Place.numbered(self.name, self.lesson, number)

    def pass_of(self, browser: Browser) -> str:
        """It names that browser to this class. It is no secret: no other browser can use it."""
        return spelt(self._signed(browser.name), PASS_LENGTH)

    def is_taught_by(self, browser: Browser) -> bool:
        return self.pass_of(browser) in self.progress.passes

    @property
    def ticket(self) -> str:
        """It is in the QR code, and shows that the class's code was not guessed."""
        return self._signed("ticket").hex()[:16]

    def answer_of(self, seat: int, step: int, asking: int) -> Answer | None:
        return self._answers[step, asking].get(seat)

    def answers_to(self, step: int, asking: int | None = None) -> list[Answer]:
        """Hidden ones too."""
        with self._changing:
            given = self._answers[step, asking or self.progress.question(step).asking]
            return [given[seat] for seat in sorted(given)]

    def all_answers(self) -> Iterator[tuple[int, int, Answer]]:
        for step, asking in sorted(self._answers.copy()):
            yield from ((step, asking, answer) for answer in self.answers_to(step, asking))

    def results(self, step: int, asking: int | None = None) -> Results:
        way, asking = self.lesson.slides[step].way, asking or self.progress.question(step).asking
        assert way
        first = self.results(step, 1) if asking > 1 else None
        with self._changing:
            if (step, asking) not in self._results:
                given = sorted(self._answers[step, asking].items())
                shown = [answer for _, answer in given if not answer.hidden]
                self._results[step, asking] = Results(way, shown, first)
            return self._results[step, asking]

    def join(self, browser: Browser) -> int:
        """Return the student's seat."""
        if browser.name not in self.seats:
            with self.store.writing(self.code) as turn:
                seats = self.seats if turn.version == self.version + 1 else turn.seats()
                if browser.name not in seats:
                    if turn.progress["locked"]:
                        raise InputError("The teacher has closed this class to new students.")
                    if len(seats) >= MOST_STUDENTS:
                        raise InputError(f"This class is full: it takes {MOST_STUDENTS:,}.")
                    turn.add_student(len(seats) + 1, browser.name)
            self.follow(turn.version)
        return self.seats[browser.name]

    def answer(self, seat: int, step: int, text: str) -> None:
        """When this returns, the answer is stored."""
        if len(text) > LONGEST_ANSWER:
            raise InputError("That is too much ink for an answer. Clear it, and draw less.")
        self._answer(seat, step, text).mark  # noqa: B018, as it refuses what is no answer
        self._waiting.append((seat, step, text, stored := Future[None]()))
        step_aside()  # so that the next answers can join this one
        with self._storing:
            if not stored.done():
                self._store_all_that_wait()
        stored.result()

    def _store_all_that_wait(self) -> None:
        """A hall answers all at once, and each turn at the store has to wait for the disk."""
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        refusals: dict[Future[None], Exception] = {}
        try:
            with self.store.writing(self.code) as turn:
                progress, taken = Progress.read(turn.progress), {}
                for seat, step, text, stored in batch:
                    asking, phase = progress.question(step)
                    if phase == "open" and (progress.roaming or progress.slide == step):
                        taken[step, asking, seat] = text
                    else:
                        refusals[stored] = InputError(TOO_LATE)
                turn.put_answers(taken)
            self.follow(turn.version, senders={seat for seat, *_ in batch})
        except Exception as error:
            refusals = {stored: error for *_, stored in batch}
        for *_, stored in batch:
            if stored in refusals:
                stored.set_exception(refusals[stored])
            else:
                stored.set_result(None)

    def hide(self, seat: int, step: int, *, hidden: bool) -> None:
        with self.store.writing(self.code) as turn:
            asking = Progress.read(turn.progress).question(step).asking
            turn.hide_answer((step, asking, seat), hidden=hidden)
        self.follow(turn.version)

    def change(self, edit: Callable[[Progress], Progress]) -> None:
        with self.store.writing(self.code) as turn:
            turn.set_progress(edit(Progress.read(turn.progress)).written())
        self.follow(turn.version)

    def onward(self, occasion: Occasion) -> None:
        self._go(occasion, lambda now: now.onward(self.lesson))

    def back(self, occasion: Occasion) -> None:
        self._go(occasion, lambda now: now.back(self.lesson))

    def jump(self, number: int, occasion: Occasion) -> None:
        self._go(occasion, lambda now: now.at(number, self.lesson))

    def end(self) -> None:
        self.store.delete(self.code)
        self.forget()

    def forget(self) -> None:
        self.ended = True
        self._tell()

    def follow(self, version: int, senders: Collection[int] = ()) -> None:
        """Catch up with the store, if that has not been done since `version` was written."""
        with self._reading:
            if self.version >= version:
                return
            latest, students, answers = self.store.news(self.code, self.version)
            if latest is None:
                return self.forget()
            with self._changing:
                self.seats.update({row.browser: row.seat for row in students})
                for row in answers:
                    answer = self._answer(row.seat, row.step, row.answer, row.hidden)
                    self._answers[row.step, row.asking][row.seat] = answer
                    self._results.pop((row.step, row.asking), None)
                before, self.progress = self.progress, Progress.read(latest.progress)
                self.version = latest.version
        shown = any(self.progress.question(row.step).phase == "revealed" for row in answers)
        told = {seat for seat in senders if len(self.for_seats[seat].listeners) < 2}  # in its reply
        seats = {row.seat for row in answers} - told
        self._tell(None if shown or self.progress != before else seats)

    def _go(self, occasion: Occasion, move: Callable[[Progress], Progress]) -> None:
        """A press counts once, even if it is sent again to another process."""

        def once(now: Progress) -> Progress:
            if now.moved_on == occasion.id:
                return now
            moved = replace(move(now), moved_on=occasion.id)
            # A question that was passed through with no answers can still be asked.
            arrived = moved.slide != now.slide and moved.slide in moved.questions
            unanswered = arrived and not self.answers_to(moved.slide)
            return moved.with_phase(moved.slide, "open") if unanswered else moved

        self.change(once)

    def _tell(self, seats: Iterable[int] | None = None) -> None:
        """Tell the teachers, and those seats or else everybody."""
        for seat in [*self.for_seats] if seats is None else seats:
            self.for_seats[seat].tell()
        self.for_teachers.tell()
        if seats is None:
            self.for_outsiders.tell()

    def _answer(self, seat: int, step: int, text: str, hidden: bool = False) -> Answer:
        way = self.lesson.slides[step].way
        assert way
        return Answer(way, text, seat, int.from_bytes(self._signed("luck")[:8]), hidden)

    def _signed(self, words: str) -> bytes:
        return hmac.digest(self.secret.encode(), words.encode(), "sha256")
