"""A live class on one process, on 127.0.0.1: `python -m benchmarks.live_class`.

The teacher goes through one question of each kind. Students speak the channel as phones do. They
answer over a few seconds, and in one vote all at once.
"""

import argparse
import asyncio
import csv
import json
import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from secrets import token_hex
from typing import Any

import numpy as np
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from classroom.lessons.format import shipped
from classroom.lessons.places import Place
from classroom.live.location import SETTING
from engine.digits.synthetic import handwrite
from stage.options import query
from stage.rendering import APOLOGY

from .first_visit import megabytes
from .report import median, p95, state
from .serving import Server, chromium, postgres, serve
from .visitor import dial, without_pieces

SPREAD = 6.0  # seconds over which a hall answers
Event = dict[str, Any]


class Screen:
    """As a browser: one message in flight, and another when it is told that there is news."""

    def __init__(self, socket: ClientConnection, page: str, link: str) -> None:
        self.socket, self.page, self.link, self.key = socket, page, link, token_hex(16)
        self.replies: list[tuple[float, str]] = []  # each with the time that it arrived
        self.file, self.heard = b"", asyncio.Event()
        self._turn, self._answers = asyncio.Lock(), asyncio.Queue[str]()
        self._stale = False
        self._tasks: set[asyncio.Task[Any]] = {asyncio.create_task(self._listen())}

    async def send(self, event: Event | None) -> str:
        async with self._turn:
            self._stale = False
            while True:
                message = {"id": token_hex(6), "page": self.page, "link": self.link, "bare": True}
                await self.socket.send(json.dumps(message | {"event": event, "key": self.key}))
                text = await self._answers.get()
                assert APOLOGY not in text
                about = without_pieces(text)
                assert not about["notice"], about["notice"]
                self.link, event = (about["go"] or about)["link"], None
                if not about["go"]:
                    self.heard.set()
                    return text

    async def shows(self, pattern: str, since: float) -> float:
        """Return when the first reply after `since` that has this pattern arrived."""
        while True:
            for at, text in self.replies:
                if at > since and re.search(pattern, text):
                    return at
            self.heard.clear()
            await asyncio.wait_for(self.heard.wait(), 60)

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):  # a test may kill the server
            async for frame in self.socket:
                if isinstance(frame, bytes):
                    self.file += frame
                elif not frame.startswith('{"stale"'):
                    self.replies.append((time.perf_counter(), frame))
                    self._answers.put_nowait(frame)
                elif "true" in frame and not self._stale:
                    self._stale = True
                    self._tasks.add(task := asyncio.create_task(self.send(None)))
                    task.add_done_callback(self._tasks.discard)


async def arrive(
    stack: AsyncExitStack, server: Server, page: str, link: str, key: str = ""
) -> Screen:
    socket = await stack.enter_async_context(dial(server.port))
    await socket.send(json.dumps(token_hex(16)))
    screen = Screen(socket, page, link)
    screen.key = key or screen.key
    await screen.send(None)
    return screen


def _press(name: str, verb: object = "") -> Event:
    return {"press": name, "verb": str(verb)}


def _drag(panel: str, trail: Any) -> Event:
    gesture = {"gesture": token_hex(4), "panel": panel, "pixel": [0.01, 0.01], "done": True}
    return gesture | {"trail": np.round(trail, 2).tolist()}


def _set(**values: object) -> list[Event]:
    return [{"set": name, "value": str(value), "done": True} for name, value in values.items()]


# What a student does before pressing Send.
_X = np.linspace(0, 1, 40)
TRIES: dict[str, Callable[[np.random.Generator], list[Event]]] = {
    "Vote": lambda rng: [],
    "Divider": lambda rng: [_drag("boundary", rng.normal([[-2, 2], [1, -2]], 0.5))],
    "Trend": lambda rng: [_drag("fit", [[4.5, 4], [4.5, rng.uniform(4, 6)]])],
    "Sketch": lambda rng: [_drag("fit", np.c_[_X, np.sin(6.3 * _X + rng.normal(0, 0.3))])],
    "Sample": lambda rng: [],
    "Digit": lambda rng: [_drag("pad", 2 * s + 50) for s in handwrite(int(rng.integers(10)), rng)],
    "FewestSteps": lambda rng: _set(alpha_1=rng.integers(4, 28) / 40),
    "SealedTest": lambda rng: _set(M=rng.integers(16), ln_lambda=rng.integers(-30, 0)),
}


async def teach(server: Server, name: str, students: int, waits: dict[str, list[float]]) -> int:
    """Return how many acknowledged answers are missing from the teacher's download."""
    lesson, rng = shipped(name), np.random.default_rng(0)
    firsts = {type(s.way).__name__: n for n, s in reversed([*enumerate(lesson.slides)]) if s.way}
    async with AsyncExitStack() as stack:
        wall = await arrive(stack, server, "lessons", query(Place(name, lesson).link()))
        await wall.send(_press("start-class"))
        code, began = wall.link.split("class=")[1], time.perf_counter()
        presenter = await arrive(stack, server, "present", f"code={code}", wall.key)
        phones = await asyncio.gather(
            *(arrive(stack, server, "join", f"code={code}") for _ in range(students))
        )
        waits["all joining at once"] += [1000 * (p.replies[0][0] - began) for p in phones]
        await wall.send(_press("next"))

        async def press_next(work: str, pattern: str) -> None:
            await asyncio.sleep(1)
            for phone in phones:
                phone.replies.clear()
            began = time.perf_counter()
            await wall.send(_press("next"))
            arrivals = [await phone.shows(pattern, began) for phone in phones]
            waits[work] += [1000 * (at - began) for at in arrivals]

        sent = 0
        for kind, step in sorted(firsts.items(), key=lambda item: item[1]):
            before = Place.numbered(name, lesson, step - 1)
            await presenter.send(_press("chapter", before.chapter.name))
            for _ in range(before.index + 3):
                if f"chapter={before.chapter.name}" in wall.link and _index(wall) == before.index:
                    break
                await presenter.send(_press("next"))
                await wall.send(None)
            await press_next(f"Next to phones: {kind}", f"at={step}\\b")
            for spread in [SPREAD, 0] if kind == "Vote" else [SPREAD]:
                work = f"answer to wall: {kind}" + ("" if spread else ", all at once")
                waits[work] += await _answer(wall, phones, kind, step, spread, rng)
                sent += students
                if kind == "Vote":
                    await press_next("Reveal to phones: Vote, closed", "Answers are closed")
                    await wall.send(_press("again")) if spread else None
                    await asyncio.sleep(1)
            await press_next(
                f"Reveal to phones: {kind}", "that is right|The answer is|The class’s scores"
            )
        await presenter.send(_press("download"))
        return sent - len([*csv.DictReader(presenter.file.decode("utf-8-sig").splitlines())])


def _index(wall: Screen) -> int:
    return int((re.findall(r"slide=(\d+)", wall.link) or [1])[0]) - 1


async def _answer(
    wall: Screen, phones: list[Screen], kind: str, step: int, spread: float, rng: Any
) -> list[float]:
    """The nth answer to be sent is on the wall once the count there is n or more."""
    sent: list[float] = []

    async def one(phone: Screen) -> None:
        await asyncio.sleep(rng.uniform(0, spread))
        for event in TRIES[kind](rng):
            await phone.send(event)
        sent.append(time.perf_counter())
        await phone.send(
            _press("send", f"{step} {rng.choice([*'ABC'])}" if kind == "Vote" else step)
        )

    began = time.perf_counter()
    wall.replies.clear()
    await asyncio.gather(*map(one, phones))
    await wall.shows(f"{len(phones)} of {len(phones)} answered", began)
    found = ((at, re.search(r"(\d+) of \d+ answered", text)) for at, text in wall.replies)
    counts = [(at, int(match[1])) for at, match in found if match]
    shown = (next(at for at, count in counts if count > n) for n in range(len(sent)))
    return [1000 * (at - since) for at, since in zip(shown, sent, strict=True)]


def join_and_vote(server: Server) -> float:
    with chromium() as browser, browser.new_page() as wall:
        wall.goto(f"{server.url}/lessons?lesson=classify&chapter=step-size&slide=7")
        wall.get_by_role("button", name="Start a class").click()
        code = wall.locator("[data-class-code]").inner_text()
        return megabytes(browser, f"{server.url}/join?code={code}", "[data-control=send] >> nth=0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--soak", action="store_true", help="class after class, for ten minutes")
    given = parser.parse_args()
    waits: dict[str, list[float]] = defaultdict(list)
    with ExitStack() as stack:
        database = {SETTING: stack.enter_context(postgres())} if given.postgres else {}
        server = stack.enter_context(serve(**database))  # type: ignore[arg-type]
        lost, memory, end = 0, list[str](), time.monotonic() + (600 if given.soak else 0)
        while not memory or time.monotonic() < end:
            for name in ("classify", "fit"):
                lost += asyncio.run(teach(server, name, given.students, waits))
                memory.append(f"{server.megabytes():.0f}")
        state("memory after each class", f"{' '.join(memory)} MB")
        for work, times in sorted(waits.items()):
            state(work, f"median {median(times):5.0f} ms   p95 {p95(times):5.0f} ms")
        state("answers lost", str(lost))
        state("a phone's download, to join and vote", f"{1000 * join_and_vote(server):.0f} kB")


if __name__ == "__main__":
    main()
