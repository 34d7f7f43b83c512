"""Time and peak memory at a large input and at ten times that, and how soon excess is refused."""

import asyncio
import resource
import signal
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO

import numpy as np
import psutil
from PIL import Image

from engine import descend, fit_linear, fit_polynomial, read_digit, read_picture, read_table
from engine.descent.formula import Formula
from engine.descent.surfaces import Rosenbrock
from engine.errors import InputError

from .report import state
from .serving import serve
from .visitor import arrive

rng = np.random.default_rng(0)


def table(rows: int) -> bytes:
    lines = (";".join(f"{value:.3f}" for value in row) for row in rng.normal(0, 100, (rows, 10)))
    return "\n".join(lines).replace(".", ",").encode()


def blank_picture(side: int) -> bytes:
    file = BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


JOBS: list[tuple[str, int, Callable[[int], Callable[[], object]]]] = [
    (
        "fit_polynomial, degree 15, points",
        100_000,
        lambda n: partial(fit_polynomial, rng.random(n), rng.random(n), 15),
    ),
    (
        "fit_linear, 200 features, rows",
        2500,
        lambda n: partial(fit_linear, rng.random((n, 200)), rng.random(n)),
    ),
    ("read_table, 10 columns, rows", 49_000, lambda n: partial(read_table, table(n), "a.csv")),
    (
        "descend, steps",
        5000,
        lambda n: partial(descend, Rosenbrock().gradient, [0, 0], step_size=1e-3, steps=n),
    ),
    ("read_digit, points", 1000, lambda n: partial(read_digit, [rng.random((n, 2))])),
]
EXCESSES: dict[str, Callable[[], Callable[[], object]]] = {
    "a 60 MB table": lambda: partial(read_table, bytes(60 * 2**20), "a.csv"),
    "24 million cells": lambda: partial(read_table, b"1,2\n" * 12_000_000, "a.csv"),
    "a 160-megapixel picture": lambda: partial(read_picture, blank_picture(12_700)),
    "a million points of ink": lambda: partial(read_digit, [np.zeros((10**6, 2))]),
    "the formula 9^9^9^9": lambda: partial(Formula, "9^9^9^9"),
}
DEAREST = [
    "draw?digit=9999&tab=loss",
    "curve-fitting?N=10000&tab=variance&M=15",
    "curve-fitting?N=10000&tab=more",
    "curve-fitting?N=10000&tab=choose&method=folds&k=10&view=residuals",
    "regression?data=diabetes&tab=sgd&batch=128",
    "boundaries?data=3-8&layers=3&units=8&steps=3000&batch=200&optimizer=adam&features=squares,product,sines",
    "gradient-descent?runs=6&steps=500&surface=line&tab=batches&batch_1=39&view=apart",
    "gradient-descent?runs=6&steps=500&surface=formula&f="
    + "sin(xyxyxyxyxyxyxyxyxyxyxyxyxyxyxy)" * 5,
]


def cost(work: Callable[[], object]) -> str:
    """The memory is what Python and NumPy allocate. Arrow's text buffers are not counted."""
    with suppress(InputError):
        work()
    began = time.perf_counter()
    with suppress(InputError):
        work()
    seconds = time.perf_counter() - began
    tracemalloc.start()
    with suppress(InputError):
        work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * seconds:.0f} ms, {peak / 2**20:.1f} MB"


async def dearest_links() -> None:
    with serve() as server:
        for link in ["", *DEAREST]:
            async with arrive(server.port, link) as visitor:
                waited = await visitor.act(None)
            if link:
                state(f"opening {link[:48]}", f"{waited:.0f} ms {' '.join(visitor.errors)}")


def main() -> None:
    for name, size, make in JOBS:
        state(
            f"{name}: {size:,}, then ten times", f"{cost(make(size))}; then {cost(make(10 * size))}"
        )
    asyncio.run(dearest_links())
    # From here on, running long or allocating another gigabyte would end the benchmark.
    room = psutil.Process().memory_info().vms + 2**30
    resource.setrlimit(resource.RLIMIT_AS, (room, room))
    signal.alarm(30)
    for name, excess in EXCESSES.items():
        state(f"refusing {name}", cost(excess()))


if __name__ == "__main__":
    main()
