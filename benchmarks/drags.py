"""The server's processor time for each message of a drag: `python -m benchmarks.drags`.

The time is the whole process's, with the websocket and the threads. No message repeats an earlier
one, so the first visitor finds nothing in the cache. The second makes the same drags.
"""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import cycle, islice, product
from secrets import token_hex
from typing import Any

import numpy as np
import psutil

from playgrounds.boundaries.options import BoundaryOptions
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.gradient_descent.options import RUNNERS
from playgrounds.regression.options import RegressionOptions
from playgrounds.train.options import TrainOptions
from stage.settings import Number

from .report import median, p95, state
from .serving import Server, serve
from .visitor import arrive

Drag = Iterator[tuple[str, dict[str, Any]]]  # a link, and an event on it
MESSAGES = 300


def slider(setting: Number[Any], stops: slice, links: Iterable[str]) -> Drag:
    """Drag over its stops on each link in turn."""
    texts = [*map(setting.write, setting.stops[stops])]
    events = ({"set": setting.name, "value": text, "done": False} for text in texts)
    return islice(product(links, events), MESSAGES)


def stroke() -> Drag:
    """Digits of one stroke each, reported 30 times as it grows to 90 points."""
    for seed in range(MESSAGES // 30):
        trail = (160 + np.random.default_rng(seed).normal(0, 8, (90, 2)).cumsum(axis=0)).round(1)
        gesture = {"gesture": token_hex(4), "panel": "pad", "pixel": [1, 1], "done": False}
        for length in range(3, 91, 3):
            yield "", gesture | {"trail": trail[:length].tolist()}
        yield "", {"press": "clear", "verb": ""}


def drags() -> dict[str, tuple[str, str, Drag]]:
    """Return each page's commonest drag that asks Python, and the slot that it is in."""
    every, seeds = slice(None), [f"seed={seed}" for seed in range(20)]
    starts = (f"start=-2.{n},1.8" for n in range(10))
    columns = (f"tab=test&called={digit}" for digit in range(10))
    by_hand = (f"model=hand&{seed}" for seed in seeds)
    return {
        "draw": ("a stroke", "pad", stroke()),
        "gradient-descent": ("α", "main", slider(RUNNERS[0].step_size, slice(18, 48), starts)),
        "train": ("a cell of the matrix", "tabs", slider(TrainOptions.actual, every, columns)),
        "boundaries": ("a line's angle", "main", slider(BoundaryOptions.angle, every, by_hand)),
        "curve-fitting": ("noise", "main", slider(CurveOptions.noise, every, seeds)),
        "regression": ("a line's slope", "main", slider(RegressionOptions.tilt, every, seeds)),
    }


async def cost(server: Server, page: str, slot: str, drag: Drag) -> tuple[float, float]:
    """Return the milliseconds and the kilobytes of a message."""
    messages = [(f"{link}&more=true", event) for link, event in drag]  # with every panel
    process = psutil.Process(server.process.pid)
    async with arrive(server.port, f"{page}?{messages[0][0]}") as visitor:
        await visitor.act(None)
        if page == "train":
            await visitor.act({"press": "start", "verb": "Start"})
            await asyncio.sleep(8)
            await visitor.act(None)
        before, visitor.received = sum(process.cpu_times()[:2]), 0
        for visitor.link, event in messages:
            await visitor.act(event, slot)
        spent = sum(process.cpu_times()[:2]) - before
    assert not visitor.errors
    return 1000 * spent / len(messages), visitor.received / 1000 / len(messages)


async def beside_slow_work(server: Server) -> None:
    """One visitor drags, while four others each train one large network after another."""

    async def train(seeds: range) -> None:
        async with arrive(server.port, "boundaries?layers=3&units=8&steps=3000") as visitor:
            for seed in seeds:
                await visitor.act({"set": "seed", "value": str(seed)})

    async with arrive(server.port, "regression") as visitor:
        others = asyncio.gather(*(train(range(first, 16, 4)) for first in range(4)))
        waits = []
        for _, event in cycle(slider(RegressionOptions.tilt, slice(None), [""])):
            if others.done():
                break
            waits.append(await visitor.act(event))
            await asyncio.sleep(0.03)
    state("a drag's wait beside slow work", f"{median(waits):.0f} ms, p95 {p95(waits):.0f}")


async def main() -> None:
    with serve() as server:
        for visitor in ("first", "second"):
            times = []
            for page, (what, slot, drag) in drags().items():
                milliseconds, kilobytes = await cost(server, page, slot, drag)
                state(f"{page}: {what}", f"{milliseconds:.2f} ms, {kilobytes:.1f} kB")
                times.append(milliseconds)
            state(f"median over the pages, {visitor} visitor", f"{median(times):.2f} ms")
        await beside_slow_work(server)


if __name__ == "__main__":
    asyncio.run(main())
