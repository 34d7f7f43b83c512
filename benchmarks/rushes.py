"""A hall that asks for slow work all at once, on 127.0.0.1: `python -m benchmarks.rushes`.

Each rush meets a server that has just started, and on which the teacher has opened another page.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import cycle, product

import numpy as np

from .hall import Waits, replay
from .recording import recorded
from .report import alternately, compare, median, p95, state
from .serving import Server, serve, serve_peer
from .streamlit_visitor import on_a_stock_page
from .visitor import Visitor, on_our_page

HALL = 100
START = {"press": "start", "verb": "Start"}
DEAREST = "train?hidden=400&optimizer=adam&batch=1&epochs=100&examples=60000"
PATIENCE = 90  # seconds, after which a run counts as unfinished


def spread(milliseconds: Sequence[float]) -> str:
    figures = median(milliseconds), p95(milliseconds), max(milliseconds)
    return "median {:.2f} s, p95 {:.2f} s, the last {:.2f} s".format(*np.divide(figures, 1000))


@asynccontextmanager
async def teaching(server: Server) -> AsyncIterator[None]:
    """Meanwhile the teacher drags α on Gradient descent, again and again."""
    waits, over = Waits(), asyncio.Event()

    async def drag(teacher: Visitor) -> None:
        for take in cycle(recorded("step size")):
            await replay(teacher, take, waits)
            if over.is_set():
                return

    async with on_our_page(server.port, "gradient-descent") as teacher:
        dragging = asyncio.create_task(drag(teacher))
        yield
        over.set()
        await dragging
    state("  the teacher's drag, median / p95 in ms", str(waits))


@asynccontextmanager
async def seated(server: Server, links: Sequence[str]) -> AsyncIterator[list[Visitor]]:
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(on_our_page(server.port, link)) for link in links]


async def opening(server: Server, *, stock: bool) -> list[float]:
    """A page is open when Streamlit has run it, and the stage has its first answer."""
    enter = on_a_stock_page if stock else on_our_page
    async with AsyncExitStack() as stack:

        async def one(page: str) -> float:
            began = time.perf_counter()
            await stack.enter_async_context(enter(server.port, f"?page={page}" if stock else page))
            return 1000 * (time.perf_counter() - began)

        await one("gradient-descent")
        return await asyncio.gather(*(one("boundaries") for _ in range(HALL)))


async def different_networks(server: Server) -> None:
    """Each student's network differs from every other's, in its shape, activation or seed."""
    rng = np.random.default_rng(0)
    networks = [*product((1, 2, 3), range(2, 9), ("tanh", "relu", "sigmoid"), (0, 5))]

    async def choose(visitor: Visitor, number: int) -> float:
        layers, units, activation, seed = networks[number]
        await asyncio.sleep(rng.uniform(0, 5))
        visitor.link = f"layers={layers}&activation={activation}&seed={seed}&units=1"
        return await visitor.act({"set": "units", "value": str(units)})

    async with seated(server, ["boundaries"] * HALL) as hall, teaching(server):
        chosen = rng.permutation(len(networks))[:HALL]
        waits = await asyncio.gather(*map(choose, hall, chosen))
        state(f"{HALL} choose different networks within 5 s", spread(waits))


async def train(visitor: Visitor) -> float:
    """Press Start, and ask again as the page does. Return the milliseconds until it has ended."""
    began = time.perf_counter()
    await visitor.act(START, "bar")
    while visitor.busy and time.perf_counter() - began < PATIENCE:
        await asyncio.sleep(0.25)
        await visitor.act(None)
    return 1000 * (time.perf_counter() - began)


async def default_runs(server: Server, within: float) -> None:
    async def press(visitor: Visitor, after: float) -> float:
        await asyncio.sleep(after)
        return await train(visitor)

    async with seated(server, ["train"] * HALL) as hall, teaching(server):
        waits = await asyncio.gather(*map(press, hall, np.linspace(0, within, HALL)))
        state(f"{HALL} press Start on the defaults, within {within} s", spread(waits))


async def behind_the_dearest(server: Server) -> None:
    links = [f"{DEAREST}&alpha={alpha}" for alpha in (0.0001, 0.0002, 0.0005)]
    async with seated(server, [*links, "train"]) as (*others, visitor), teaching(server):
        watching = [asyncio.create_task(train(other)) for other in others]
        await asyncio.sleep(2)
        state("3 on the dearest training, then a default run", f"{await train(visitor):.0f} ms")
        assert all(other.busy for other in others)
        for task in watching:
            task.cancel()


async def different_runs(server: Server) -> None:
    plans = product(("gd", "momentum", "adam"), (0.001, 0.002, 0.005, 0.01, 0.02), (100, 300))
    links = ["train?optimizer={}&alpha={}&batch={}".format(*plan) for plan in plans]
    async with seated(server, links) as hall, teaching(server):
        waits = await asyncio.gather(*map(train, hall))
        state(f"{len(hall)} press Start, each on a run of their own", spread(waits))


RUSHES: list[Callable[[Server], Coroutine[None, None, None]]] = [
    different_networks,
    lambda server: default_runs(server, 0),
    lambda server: default_runs(server, 5),
    behind_the_dearest,
    different_runs,
]


def cold_link(*, stock: bool) -> float:
    with serve_peer("stock_app.py") if stock else serve() as server:
        waits = asyncio.run(opening(server, stock=stock))
    state(f"{HALL} open one cold Boundaries link: {'stock' if stock else 'ours'}", spread(waits))
    return p95(waits)


def main() -> None:
    times = alternately(partial(cold_link, stock=False), partial(cold_link, stock=True))
    compare("  p95", *times, "ms")
    for rush in RUSHES:
        with serve() as server:
            asyncio.run(rush(server))


if __name__ == "__main__":
    main()
