"""A hall that drags and draws, on 127.0.0.1: `python -m benchmarks.hall [--soak]`.

Every visitor replays a gesture from `recording.py` every four seconds, on a server that has just
started. As in a browser, one message is in flight, a newer event replaces one that waits, and
the middle of a drag takes the rest that the server asks for.
"""

import argparse
import asyncio
import time
from bisect import bisect
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from secrets import token_hex
from typing import Any

import numpy as np

from .recording import GESTURES, Moment, recorded
from .report import compare, median, p95, state
from .serving import Server, serve, serve_peer
from .streamlit_visitor import on_a_stock_page
from .visitor import Actor, on_our_page

PACE = 4.0  # seconds from one gesture to a visitor's next
ARRIVING = 12  # seconds over which the hall opens its pages
Enter = Callable[[Server, str], AbstractAsyncContextManager[Actor]]


@dataclass
class Waits:
    """In milliseconds."""

    moves: list[float] = field(default_factory=list)  # from each event until an answer covers it
    releases: list[float] = field(default_factory=list)  # the same, for the last of each gesture
    messages: list[float] = field(default_factory=list)  # from sending one to its answer

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {median(times):.0f} / {p95(times):.0f}" for name, times in vars(self).items()
        )


def by_another_hand(take: Sequence[Moment], rng: np.random.Generator) -> list[Moment]:
    """No two people trace the same trail. A slider's stops are the same for everyone."""
    if "trail" not in take[-1].event:
        return [*take]
    trail, pixel = (np.array(take[-1].event[name]) for name in ("trail", "pixel"))
    middle, bend = trail.mean(axis=0), np.eye(2) + rng.normal(0, 0.08, (2, 2))
    moved = (trail - middle) / pixel @ bend * pixel + middle + rng.normal(0, 8, 2) * pixel
    points, id = moved.round(1 if take[0].event["panel"] == "pad" else 15).tolist(), token_hex(6)
    return [
        replace(m, event=m.event | {"gesture": id, "trail": points[: len(m.event["trail"])]})
        for m in take
    ]


async def replay(actor: Actor, take: Sequence[Moment], waits: Waits) -> None:
    began, times, answered = time.monotonic(), [moment.at for moment in take], 0
    while answered < len(take):
        rested = min(actor.rests_until, began + times[-1])
        await asyncio.sleep(max(began + times[answered], rested) - time.monotonic())
        latest = max(answered + 1, bisect(times, time.monotonic() - began))
        waits.messages.append(await actor.act(take[latest - 1].event, take[latest - 1].slot))
        waits.moves += [1000 * (time.monotonic() - began - at) for at in times[answered:latest]]
        answered = latest
    waits.releases.append(waits.moves[-1])


async def attend(
    server: Server, enter: Enter, gesture: str, number: int, hours: range, waits: Waits, ends: bool
) -> None:
    """`hours` are the first and last second of the lecture. With `ends`, only releases are sent."""
    rng, takes = np.random.default_rng(number), recorded(gesture)
    await asyncio.sleep(rng.uniform(0, ARRIVING - 2))
    async with enter(server, gesture) as actor:
        for due in np.arange(hours.start + rng.uniform(0, PACE), hours.stop, PACE):
            await asyncio.sleep(due - time.monotonic())
            if time.monotonic() > hours.stop:
                break
            take = by_another_hand(takes[rng.integers(len(takes))], rng)
            await replay(actor, take[-1:] if ends else take, waits)
            if gesture == "a stroke":
                await asyncio.sleep(due + 0.8 * PACE - time.monotonic())
                await actor.act({"press": "clear", "verb": ""}, "buttons")


async def lecture(
    server: Server, enter: Enter, gestures: Sequence[str], seconds: int, *, ends: bool = False
) -> tuple[Waits, Waits]:
    """Return the students' waits, and those of a teacher who drags α."""
    start, students, teacher = int(time.monotonic()) + ARRIVING, Waits(), Waits()
    join = partial(attend, server, enter, hours=range(start, start + seconds), ends=ends)
    await asyncio.gather(
        *(join(gesture, n, waits=students) for n, gesture in enumerate(gestures)),
        join("step size", len(gestures), waits=teacher),
    )
    return students, teacher


def ours(server: Server, gesture: str) -> AbstractAsyncContextManager[Actor]:
    return on_our_page(server.port, GESTURES[gesture][0])


def stock(server: Server, gesture: str) -> AbstractAsyncContextManager[Actor]:
    """Stock charts take no drags, so there a slider moves the line."""
    page, _, link = GESTURES[gesture][0].partition("?")
    slider = {"a line": "tilt", "a boundary": "angle"}.get(gesture)
    slider = slider or recorded(gesture)[0][0].event.get("set", "")
    return on_a_stock_page(server.port, f"?page={page}&slider={slider}&{link}")


def mixed(visitors: int) -> list[str]:
    return [*islice(cycle(GESTURES), visitors)]


def against_stock(work: str, gestures: Sequence[str], seconds: int, rounds: int) -> None:
    stock_app = partial(serve_peer, "stock_app.py")
    runs: list[tuple[str, Any, Enter, bool]] = [
        ("ours", serve, ours, False),
        ("stock", stock_app, stock, False),
        ("stock, sent only each release", stock_app, stock, True),
    ]
    worst: dict[str, list[float]] = {name: [] for name, *_ in runs}
    for round in range(rounds):
        for name, start, enter, ends in runs[:: -1 if round % 2 else 1]:
            with start() as server:
                students, teacher = asyncio.run(
                    lecture(server, enter, gestures, seconds, ends=ends)
                )
            state(f"{work}: {name}", f"median / p95: {students}; teacher: {teacher}")
            worst[name].append(p95(students.moves))
    compare(f"{work}, p95 of moves", median(worst["ours"]), median(worst["stock"]), "ms")


async def soak(minutes: int) -> None:
    with serve() as server:
        running = asyncio.create_task(lecture(server, ours, mixed(300), 60 * minutes))
        readings = []
        while not (await asyncio.wait([running], timeout=60))[0]:
            readings.append(f"{server.megabytes():.0f}")
        state("300 on mixed gestures: memory each minute", f"{' '.join(readings)} MB")
        state("  their waits, median / p95", str(running.result()[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", action="store_true", help="ten minutes, watching the memory")
    parser.add_argument("--rounds", type=int, default=2, help="each in the other order")
    given = parser.parse_args()
    if given.soak:
        return asyncio.run(soak(10))
    against_stock("100 draw", ["a stroke"] * 100, 24, given.rounds)
    against_stock("300 on mixed gestures", mixed(300), 24, given.rounds)


if __name__ == "__main__":
    main()
