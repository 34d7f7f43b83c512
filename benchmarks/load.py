"""A lecture hall at once, on 127.0.0.1. With `--soak`, ten minutes of it, watching the memory."""

import argparse
import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import numpy as np
import psutil

from .report import compare, median, p95, state
from .serving import Server, serve, serve_peer
from .streamlit_visitor import StreamlitVisitor, open_session
from .visitor import Visitor, arrive

Act = Callable[[Any, np.random.Generator], Awaitable[float]]
Enter = Callable[[Server, str], AbstractAsyncContextManager[Any]]
PACE = 2.0  # seconds between one visitor's actions


def slider(name: str, values: range | list[float]) -> Act:
    """Let go of a slider, which costs the server more than any moment of the drag."""
    return lambda visitor, rng: visitor.act(
        {"set": name, "value": str(rng.choice(values)), "done": True}
    )


async def stroke(visitor: Visitor, rng: np.random.Generator) -> float:
    if rng.random() < 0.3:
        return await visitor.act({"press": "clear", "verb": ""})
    trail = (160 + rng.normal(0, 8, (60, 2)).cumsum(axis=0)).round(1).tolist()
    gesture = {"gesture": str(rng.random()), "panel": "pad", "done": True}
    return await visitor.act(gesture | {"trail": trail, "pixel": [1, 1]})


async def keep_training(visitor: Visitor, rng: np.random.Generator) -> float:
    """Watch a run that outlasts the benchmark, asking as often as the page does."""
    await visitor.act({"press": "start", "verb": "Start"})
    for _ in range(7):
        waited = await visitor.act(None)
        await asyncio.sleep(0.25)
    return waited


HALL: list[tuple[str, Act]] = [
    ("draw", stroke),
    ("curve-fitting", slider("M", range(16))),
    ("gradient-descent", slider("alpha_1", [n / 40 for n in range(1, 28)])),
    ("regression?data=diabetes", slider("ln_lambda", range(-40, 5))),
    ("boundaries", slider("frame", range(50))),
    ("curve-fitting?M=9", slider("seed", range(100))),
]
TRAINING = ("train?hidden=128&epochs=100&batch=10&alpha=0.01", keep_training)


@asynccontextmanager
async def on_our_page(server: Server, link: str) -> AsyncIterator[Visitor]:
    """As a browser does: Streamlit runs the page while the stage is drawn."""
    async with open_session(server.port) as session, arrive(server.port, link) as visitor:
        await asyncio.gather(session.open(link), visitor.act(None))
        yield visitor
        if errors := session.errors + visitor.errors:
            raise RuntimeError(f"{link}: {errors[0]}")


@asynccontextmanager
async def on_stock_page(server: Server, link: str) -> AsyncIterator[StreamlitVisitor]:
    async with open_session(server.port) as session:
        await session.open(link)
        yield session


async def stock_slider(visitor: StreamlitVisitor, rng: np.random.Generator) -> float:
    return await visitor.slide("Degree M", int(rng.integers(16)))


async def crowd(
    server: Server, roles: list[tuple[str, Act]], seconds: float, enter: Enter = on_our_page
) -> list[float]:
    """Return every wait of those who are not training. Visitors arrive over the first 10 s."""
    begin, waits = time.monotonic() + 12, []

    async def attend(number: int, link: str, act: Act) -> None:
        rng = np.random.default_rng(number)
        await asyncio.sleep(rng.uniform(0, 10))
        async with enter(server, link) as visitor:
            for due in begin + np.arange(rng.uniform(0, PACE), seconds, PACE):
                if time.monotonic() > begin + seconds:
                    break
                await asyncio.sleep(due - time.monotonic())
                wait = await act(visitor, rng)
                waits.extend([wait] if act is not keep_training else [])

    await asyncio.gather(*(attend(number, *role) for number, role in enumerate(roles)))
    return waits


async def rush(server: Server, link: str, visitors: int, enter: Enter = on_our_page) -> list[float]:
    async def one() -> float:
        began = time.perf_counter()
        async with enter(server, link):
            return 1000 * (time.perf_counter() - began)

    await one()  # the teacher has it open already
    return await asyncio.gather(*(one() for _ in range(visitors)))


def hall(visitors: int, training: int = 0) -> list[tuple[str, Act]]:
    return [HALL[n % len(HALL)] for n in range(visitors - training)] + [TRAINING] * training


def megabytes(server: Server) -> str:
    return f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f}"


async def soak() -> None:
    with serve() as server:
        for name, seconds in [
            ("10 minutes of 100 visitors, 5 training", 600),
            ("then 100 others", 120),
        ]:
            running, readings = asyncio.create_task(crowd(server, hall(100, 5), seconds)), []
            while not running.done():
                with suppress(TimeoutError):
                    await asyncio.wait_for(asyncio.shield(running), 60)
                readings.append(megabytes(server))
            state(f"memory each minute: {name}", f"{' '.join(readings)} MB")
            await asyncio.sleep(130 * (seconds == 600))  # until Streamlit drops their sessions


async def main() -> None:
    with serve_peer("stock_app.py") as stock:
        stock_rush = p95(await rush(stock, "", 60, on_stock_page))
        stock_hall = p95(await crowd(stock, [("", stock_slider)] * 30, 30, on_stock_page))
    with serve() as ours:
        compare(
            "60 open one link at once, p95",
            p95(await rush(ours, "curve-fitting", 60)),
            stock_rush,
            "ms",
        )
        process = psutil.Process(ours.process.pid)
        before = sum(process.cpu_times()[:2])
        calm = await crowd(ours, hall(100), 30)
        cost = (sum(process.cpu_times()[:2]) - before) / (len(calm) + 100)
        compare("100 visitors against stock's 30, p95", p95(calm), stock_hall, "ms")
        state("  their median", f"{median(calm):.0f} ms")
        state(
            "  processor time for an action",
            f"{1000 * cost:.1f} ms, so {PACE / cost:.0f} visitors fill a core",
        )
        busy = p95(await crowd(ours, hall(100, 5), 30))
        state(
            "  with 5 of them training, p95", f"{busy:.0f} ms, {busy / p95(calm):.1f} times as long"
        )
        state("  memory", f"{megabytes(ours)} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", action="store_true")
    asyncio.run(soak() if parser.parse_args().soak else main())
